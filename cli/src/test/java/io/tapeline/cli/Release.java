package io.tapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the last release offered and wrote. The README in its folder says how each file was made. */
final class Release {
    static final Path FOLDER = Outcome.ROOT.resolve("cli/src/test/releases/0.1.0");

    private Release() {}

    static List<String> listing(String name) throws IOException {
        return Files.readAllLines(FOLDER.resolve(name)).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    static void unpack(String archive, Path into) throws IOException, InterruptedException {
        Process tar = new ProcessBuilder("tar", "xzf", FOLDER.resolve(archive).toString(), "-C", into.toString())
                .redirectErrorStream(true)
                .start();
        List<String> complaints = tar.inputReader(UTF_8).lines().toList();
        assertThat(tar.waitFor()).as("%s", complaints).isZero();
    }
}
