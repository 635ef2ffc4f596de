package io.tapeline.pipelines.internal.scan;

import io.tapeline.indicators.internal.Text;
import io.tapeline.pipelines.internal.InputFiles;
import io.tapeline.pipelines.internal.job.Account;
import io.tapeline.pipelines.internal.layout.Layout;
import io.tapeline.pipelines.internal.layout.Layouts;
import io.tapeline.pipelines.internal.layout.ParsedLine;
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
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A scan of some files with no runner, so that thousands of cases take seconds. It applies no corrections. */
record Reading(List<String> trades, List<RejectedLine> rejects, List<FileReport> reports) {
    static Scan scan(Path file, String layout) {
        Layout chosen = layout.contains(":") ? layout(file, layout) : Layouts.load(layout);
        return Scan.of(InputFiles.match(List.of(file.toString())), chosen).withMaxRejects(Long.MAX_VALUE);
    }

    private static Layout layout(Path beside, String yaml) {
        try {
            return Layouts.load(Files.writeString(beside.resolveSibling(".layout.yaml"), yaml)
                    .toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The layout is a preset's name, or YAML. */
    static Reading of(Path file, String layout) {
        return of(scan(file, layout));
    }

    static Reading of(Scan scan) {
        List<String> trades = new ArrayList<>();
        List<RejectedLine> rejects = new ArrayList<>();
        Ledger ledger = new Ledger(scan, rejects::add);
        run(
                scan,
                () -> new TradeSink.Factory()
                        .open(trade -> trades.add(describe(
                                trade.getInstrument(),
                                trade.getTime(),
                                trade.getPrice(),
                                trade.getVolume(),
                                trade.getCurrency()))),
                ledger);
        return new Reading(trades, rejects, ledger.reports());
    }

    /** Each batch gets a sink of its own, and its tallies go through their packed form, as on a runner. */
    static void run(Scan scan, Supplier<TickSink> sinks, Ledger ledger) {
        for (List<Range> batch : scan.batches()) {
            TickSink sink = sinks.get();
            Consumer<ParsedLine.Entry> setAside = entry -> {
                Tally tally = new Tally(entry.tick().sequence);
                tally.cancelled++;
                ledger.add(tally);
            };
            List<ParsedLine.Entry> corrections = new ArrayList<>();
            var outputs = new RangeScanner.Outputs(sink, corrections::add, tally -> ledger.add(tally.pack()));
            batch.forEach(range -> new RangeScanner(scan, range, CorrectedIds.NONE, outputs).run());
            corrections.forEach(setAside);
            sink.flush();
        }
    }

    static String describe(String instrument, Instant time, BigDecimal price, BigDecimal volume, String currency) {
        return (instrument + " " + time + " " + Text.number(price) + " " + Text.number(volume) + " "
                        + Objects.toString(currency, ""))
                .strip();
    }

    LineCounts lines() {
        return Account.total(reports);
    }
}
