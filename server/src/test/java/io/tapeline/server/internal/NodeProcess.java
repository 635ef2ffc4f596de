package io.tapeline.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tapeline.store.internal.Home;
import io.tapeline.store.internal.LocalFolder;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** One node of a two-node cluster in a process of its own, which a test can kill and start again on the same port. */
final class NodeProcess implements AutoCloseable {
    final Path home;
    private final int id;
    private final Path builds;
    private Process process;
    URI url = URI.create("http://127.0.0.1:0");

    NodeProcess(int id, Path home, Path builds) {
        this.id = id;
        this.home = home;
        this.builds = builds;
    }

    void start() throws IOException {
        process = Fixtures.java(NodeProcess.class, "" + id, home.toString(), builds.toString(), "" + url.getPort());
        String line = process.inputReader(UTF_8).readLine();
        assertThat(line).startsWith("http://");
        url = URI.create(line);
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    public static void main(String[] arguments) throws IOException {
        Home home = new Home(
                Path.of(arguments[1]),
                Optional.of(Fixtures.cluster(1, 2)),
                Integer.parseInt(arguments[0]),
                Optional.empty());
        FetchRoots roots = new FetchRoots(List.of(arguments[2]), LocalFolder::open);
        StoreServer server = StoreServer.start(new StoreServer.Settings(
                home, StoreServer.LOOPBACK, Integer.parseInt(arguments[3]), Optional.of(Fixtures.TOKEN), roots));
        System.out.println(server.url());
        // Ends with the test's JVM, whatever becomes of that.
        System.in.readAllBytes();
        System.exit(0);
    }
}
