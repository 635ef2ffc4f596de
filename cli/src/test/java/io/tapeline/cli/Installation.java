package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.tapeline.testing.ShortLivedJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A {@code tapeline} that runs as processes, in a working folder of its own. */
final class Installation {
    static final Path TARGET = Outcome.ROOT.resolve("cli/target");
    static final String VERSION = System.getProperty("tapeline.version");
    private static final String QUICKLY = String.join(" ", ShortLivedJvm.OPTIONS);

    final Path home;
    final Path work;
    final Path temporary;
    final Map<String, String> environment = new HashMap<>();

    private Installation(Path home, Path work) throws IOException {
        this.home = home;
        this.work = Files.createDirectories(work);
        // Azkaban would expand this name, if it were let.
        temporary = Files.createDirectories(work.resolveSibling("tmp-${x}"));
    }

    /** The shared {@link Tarball}. */
    static Installation ofTarball(Path work) throws IOException, InterruptedException {
        Tarball tarball = Tarball.shared();
        return of(tarball.home(), tarball.userHome(), work);
    }

    /** Runs with nothing from the build's environment. */
    static Installation of(Path home, Path userHome, Path work) throws IOException {
        Installation isolated = new Installation(home, work);
        isolated.environment.put("JAVA_HOME", System.getProperty("java.home"));
        isolated.environment.put("PATH", "/usr/bin:/bin");
        isolated.environment.put("HOME", userHome.toString());
        isolated.environment.put("TAPELINE_JAVA_OPTS", QUICKLY + " -Djava.io.tmpdir=" + isolated.temporary);
        return isolated;
    }

    /** A script for the classes under test, for tests that come before the packaging. */
    static Installation ofClasses(Path folder) throws IOException {
        Installation scripted = new Installation(folder, folder);
        scripted.environment.putAll(System.getenv());
        Path script = Files.createDirectories(folder.resolve("bin")).resolve("tapeline");
        Files.writeString(script, """
                #!/bin/sh
                exec '%s/bin/java' %s -XX:+UseSerialGC -Duser.timezone=Pacific/Chatham \\
                  --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED \\
                  '-Djava.io.tmpdir=%s' "-Dtapeline.launcher=$0" -cp '%s' io.tapeline.cli.Tapeline "$@"
                """.formatted(
                System.getProperty("java.home"), QUICKLY, scripted.temporary, System.getProperty("java.class.path")));
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return scripted;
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
