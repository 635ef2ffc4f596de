package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.Storage;
import io.tapeline.formats.internal.layout.Layouts;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.TickSink;
import io.tapeline.schemas.RejectedLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A scan of some files with no runner, so that thousands of cases take seconds. */
record Reading(List<String> trades, List<RejectedLine> rejects, List<FileReport> reports) {
    static Scan scan(Path file, String layout) {
        try (Stream<Path> tree = Files.walk(file)) {
            List<InputFile> files = tree.filter(Files::isRegularFile)
                    .filter(path -> !path.getFileName().toString().startsWith("."))
                    .sorted()
                    .map(path -> new InputFile(path.toString(), path.toFile().length(), 0))
                    .toList();
            String chosen = layout.contains(":")
                    ? Files.writeString(file.resolveSibling(".layout.yaml"), layout)
                            .toString()
                    : layout;
            return Scan.of(Storage.LOCAL, files, Layouts.load(chosen)).withMaxRejects(Long.MAX_VALUE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The layout is a preset's name, or YAML. */
    static Reading of(Path file, String layout) {
        return of(scan(file, layout));
    }

    static Reading of(Scan scan) {
        return of((sink, rejects) -> SerialScan.run(scan, sink, rejects));
    }

    /** The trades of one file as they are written, whatever corrects them. It has no reports. */
    static Reading uncorrected(Scan scan) {
        return of((sink, rejects) -> {
            var outputs = new RangeScanner.Outputs(sink, correction -> {}, new FileAccount(scan, 0, rejects)::add);
            scan.splits()
                    .forEach(split -> split.ranges()
                            .forEach(range -> RangeScanner.read(scan, range, CorrectedIds.NONE, outputs)));
            return List.of();
        });
    }

    private static Reading of(BiFunction<TickSink, Consumer<RejectedLine>, List<FileReport>> reader) {
        List<String> trades = new ArrayList<>();
        List<RejectedLine> rejects = new ArrayList<>();
        var sink = new TradeSink(trade -> trades.add(describe(
                trade.getInstrument(), trade.getTime(), trade.getPrice(), trade.getVolume(), trade.getCurrency())));
        return new Reading(trades, rejects, reader.apply(sink, rejects::add));
    }

    static String describe(String instrument, Instant time, BigDecimal price, BigDecimal volume, String currency) {
        return (instrument + " " + time + " " + Text.number(price) + " " + Text.number(volume) + " "
                        + Objects.toString(currency, ""))
                .strip();
    }

    LineCounts lines() {
        return LineCounts.total(reports);
    }
}
