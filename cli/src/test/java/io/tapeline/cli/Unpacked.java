package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The tarball, unpacked where a user might put it, and run with nothing from the build. */
final class Unpacked {
    static final Path TARGET = Outcome.ROOT.resolve("cli/target");
    static final String VERSION = System.getProperty("tapeline.version");

    final Path home;
    final Path work;
    final Path temporary;
    final Map<String, String> environment = new HashMap<>();

    /** A process, with all that it prints in one file. Closing it is Ctrl-C's equal, and waits. */
    record Running(Process process, Path log) implements AutoCloseable {
        String printed() throws IOException {
            return Files.readString(log);
        }

        int status() throws InterruptedException, IOException {
            assertThat(process.waitFor(4, TimeUnit.MINUTES)).as(printed()).isTrue();
            return process.exitValue();
        }

        String succeeded() throws InterruptedException, IOException {
            assertThat(status()).as(printed()).isZero();
            return printed();
        }

        void awaitUntil(Callable<Boolean> condition) throws IOException {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(50))
                    .until(() -> !process.isAlive() || condition.call());
            assertThat(process.isAlive()).as(printed()).isTrue();
        }

        @Override
        public void close() {
            process.destroy();
            process.onExit().join();
        }
    }

    Unpacked(Path folder) throws IOException, InterruptedException {
        Path place = Files.createDirectories(folder.resolve("Program Files"));
        home = place.resolve("tapeline");
        work = Files.createDirectories(folder.resolve("work"));
        temporary = Files.createDirectories(folder.resolve("tmp"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("PATH", "/usr/bin:/bin");
        environment.put("HOME", folder.toString());
        environment.put("TAPELINE_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temporary);
        launch(List.of(
                        "tar",
                        "xzf",
                        TARGET.resolve("tapeline-" + VERSION + ".tar.gz").toString(),
                        "-C",
                        place.toString()))
                .succeeded();
    }

    /** The first argument is split at spaces. The rest, such as paths, are not. */
    Running start(String words, Object... more) throws IOException {
        return launch(Stream.concat(
                        Stream.of(home.resolve("bin/tapeline").toString()), Stream.of(Outcome.arguments(words, more)))
                .toList());
    }

    Running launch(List<String> command) throws IOException {
        Path log = Files.createTempFile(work, "process", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        return new Running(builder.start(), log);
    }
}
