package io.tapeline.cli;

import io.tapeline.server.internal.FetchRoots;
import io.tapeline.server.internal.StoreServer;
import io.tapeline.store.Cluster;
import io.tapeline.store.internal.Home;
import io.tapeline.transforms.internal.store.Folders;
import io.tapeline.workflows.internal.daily.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description = "Serves a home's stores, the query API and the chart page over HTTP.",
        footer = "Admin calls, which swap-store --cluster makes, are off until TAPELINE_ADMIN_TOKEN is set.")
final class ServeCommand implements Callable<Integer> {
    private static final int DEFAULT_PORT = 8080;
    private static final int USUAL_SOCKET_PORT = -1;

    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Default: 8080, or the node's http-port in --cluster. 0 takes a free port.")
    private @Nullable Integer port;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "Default: 127.0.0.1. Reads need no password.")
    private String bind = StoreServer.LOOPBACK;

    @Option(
            names = "--socket-port",
            arity = "0..1",
            fallbackValue = "" + USUAL_SOCKET_PORT,
            paramLabel = "N",
            description =
                    "Also answer Voldemort's own clients. Without N: on 6666, or the node's socket-port in --cluster.")
    private @Nullable Integer socketPort;

    @Option(names = "--node", paramLabel = "N", description = "Which node of --cluster this is.")
    private @Nullable Integer node;

    @Option(
            names = "--fetch-root",
            paramLabel = "DIR",
            description = "A folder, local or hdfs://, under which admin calls may fetch builds. Repeatable.")
    private List<String> fetchRoots = new ArrayList<>();

    @Mixin
    private HomeOptions where = new HomeOptions();

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Home home = where.home(Objects.requireNonNullElse(node, 0));
        if (home.cluster().isPresent() != (node != null)) {
            throw new ParameterException(command.commandLine(), "--cluster and --node go together");
        }
        if (port != null && (port < 0 || port > 65_535)) {
            throw new ParameterException(command.commandLine(), "--port must be from 0 to 65535, not " + port);
        }
        int usualPort = home.cluster().isPresent()
                ? home.cluster().get().node(home.node()).url().getPort()
                : DEFAULT_PORT;
        Optional<String> token = Target.adminToken();
        StoreServer.Settings settings = new StoreServer.Settings(
                home,
                bind,
                Objects.requireNonNullElse(port, usualPort),
                token,
                new FetchRoots(fetchRoots, Folders::open));
        if (socketPort != null) {
            Errors.require(
                    command,
                    socketPort >= USUAL_SOCKET_PORT && socketPort <= 65_535,
                    "--socket-port must be from 0 to 65535, not " + socketPort);
            int usual =
                    home.cluster().orElse(Cluster.ONE_NODE).node(home.node()).socketPort();
            settings = settings.withSocketPort(socketPort == USUAL_SOCKET_PORT ? usual : socketPort);
        }
        try (StoreServer server = StoreServer.start(settings)) {
            terminal.err()
                    .println("serving " + home.path() + " at " + server.url() + " (admin calls are "
                            + (token.isPresent() ? "on)" : "off)")
                            + server.socketPort()
                                    .map(number -> ", and Voldemort's clients on port " + number)
                                    .orElse(""));
            server.join();
        }
        return 0;
    }
}
