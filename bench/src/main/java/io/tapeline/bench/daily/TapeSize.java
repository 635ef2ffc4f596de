package io.tapeline.bench.daily;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/** The size of a tape, against that of its files' trade lines under gzip, file by file. */
final class TapeSize {
    private TapeSize() {}

    static String rows(Path input, Path tape) throws IOException {
        long gzip = total(input, TapeSize::tradesUnderGzip);
        long ours = total(tape, file -> file.toFile().length());
        return String.format(
                Locale.ROOT,
                "| the trade lines under gzip | %.1f MB | 1.00 |%n| the tape | %.1f MB | %.2f |%n",
                gzip / 1e6,
                ours / 1e6,
                (double) ours / gzip);
    }

    private static long total(Path folder, ToLongFunction<Path> size) throws IOException {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile).toList().parallelStream()
                    .mapToLong(size)
                    .sum();
        }
    }

    private static long tradesUnderGzip(Path file) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (BufferedReader in = Files.newBufferedReader(file);
                Writer out = new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(packed), UTF_8))) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (line.startsWith("N")) {
                    out.append(line).append('\n');
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return packed.size();
    }
}
