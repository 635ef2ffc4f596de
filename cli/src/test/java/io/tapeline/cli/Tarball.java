package io.tapeline.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * The tarball, unpacked read-only where a user might put it. All tests share it, and so record one class archive.
 *
 * @param unpacked what {@link #files} gave before anything was run
 */
record Tarball(Path userHome, Path home, List<String> unpacked) {
    private static Tarball shared;

    static synchronized Tarball shared() throws IOException, InterruptedException {
        if (shared == null) {
            shared = unpack(Files.createTempDirectory("tapeline-user"));
        }
        return shared;
    }

    private static Tarball unpack(Path userHome) throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(userHome.toFile())));
        Path place = Files.createDirectories(userHome.resolve("Program Files"));
        Path home = place.resolve("tapeline");
        Path file = Installation.TARGET.resolve("tapeline-" + Installation.VERSION + ".tar.gz");
        Installation first = Installation.of(home, userHome, userHome.resolve("work"));
        first.launch(List.of("tar", "xzf", file.toString(), "-C", place.toString()))
                .succeeded();
        first.launch(List.of("chmod", "-R", "a-w", home.toString())).succeeded();
        Tarball tarball = new Tarball(userHome, home, files(home));
        first.start("--prepare").succeeded();
        return tarball;
    }

    static List<String> files(Path home) throws IOException {
        try (Stream<Path> files = Files.walk(home)) {
            return files.map(file -> home.relativize(file).toString()).sorted().toList();
        }
    }

    private static void remove(File folder) {
        folder.setWritable(true);
        Stream.of(folder.listFiles(File::isDirectory)).forEach(Tarball::remove);
        FileUtils.deleteQuietly(folder);
    }
}
