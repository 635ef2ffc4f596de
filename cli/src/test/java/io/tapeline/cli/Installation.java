package io.tapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A {@code tapeline} script for the classes under test, so that flows can start their steps as real processes. */
final class Installation {
    final Path script;
    final Map<String, String> environment = new HashMap<>();

    /** What a finished process printed, to either stream. */
    record Ended(int status, String text) {
        String succeeded() {
            assertThat(status).as(text).isZero();
            return text;
        }
    }

    Installation(Path folder) throws IOException {
        script = Files.createDirectories(folder).resolve("tapeline");
        Files.writeString(
                script, """
                #!/bin/sh
                exec '%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=Pacific/Chatham \\
                  --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED \\
                  "-Dtapeline.launcher=$0" -cp '%s' io.tapeline.cli.Tapeline "$@"
                """.formatted(System.getProperty("java.home"), System.getProperty("java.class.path")));
        assertThat(script.toFile().setExecutable(true)).isTrue();
    }

    /** The first argument is split at spaces. The rest, such as paths, are not. */
    Process start(String words, Object... more) throws IOException {
        List<String> command = new ArrayList<>(List.of(script.toString()));
        command.addAll(List.of(words.split(" ")));
        for (Object argument : more) {
            command.add(argument.toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(script.getParent().toFile())
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder.start();
    }

    Ended run(String words, Object... more) throws IOException, InterruptedException {
        Process process = start(words, more);
        try {
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Ended(process.waitFor(), text);
        } finally {
            process.destroyForcibly();
        }
    }
}
