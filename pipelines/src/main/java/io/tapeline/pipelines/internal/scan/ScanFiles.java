package io.tapeline.pipelines.internal.scan;

import static java.util.Objects.requireNonNull;

import io.tapeline.indicators.internal.Day;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.layout.ParsedLine;
import io.tapeline.pipelines.internal.wire.Block;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * Reads a scan's files into whatever a sink makes of their trades, and into tallies for a {@link Ledger}.
 *
 * <p>With a layout that has corrections, the files are read twice. The first pass collects the ids that are corrected.
 * The second sets aside the few lines with those ids, and only they are shuffled to meet their corrections.
 */
public final class ScanFiles<T> {
    private final Scan scan;
    private final TickSink.Factory<T> sinks;
    private final TupleTag<T> elements = new TupleTag<>("elements");

    private static final TupleTag<Block> TALLIES = new TupleTag<>("tallies");
    private static final TupleTag<KV<String, Block>> SET_ASIDE = new TupleTag<>("set aside");
    private static final TupleTag<Long> DAYS = new TupleTag<>("days");

    /** The sink's elements, and the packed tallies. */
    public record Output<T>(PCollection<T> elements, PCollection<Block> tallies) {}

    private ScanFiles(Scan scan, TickSink.Factory<T> sinks) {
        this.scan = scan;
        this.sinks = sinks;
    }

    public static <T> Output<T> apply(PBegin begin, Scan scan, TickSink.Factory<T> sinks) {
        var source = new BatchNumbers(0, scan.batches().size(), scan.batchBytes());
        PCollection<Integer> batches = begin.apply("List batches", Read.from(source));
        ScanFiles<T> files = new ScanFiles<>(scan, sinks);
        return scan.layout().hasCorrections() ? files.withCorrections(batches) : files.plain(batches);
    }

    private Output<T> plain(PCollection<Integer> batches) {
        return output(batches.apply(
                "Scan", ParDo.of(new ScanFn<>(scan, sinks, null)).withOutputTags(elements, TupleTagList.of(TALLIES))));
    }

    private Output<T> withCorrections(PCollection<Integer> batches) {
        PCollectionView<Iterable<Long>> ids = batches.apply("Find corrections", ParDo.of(new FindFn(scan)))
                .setCoder(VarLongCoder.of())
                .apply("Corrected ids", View.asIterable());
        // A step that waits for a side input is not fused with the source, so nothing else would spread its work.
        PCollectionTuple scanned = batches.apply("Spread batches", Reshuffle.viaRandomKey())
                .apply(
                        "Scan",
                        ParDo.of(new ScanFn<>(scan, sinks, ids))
                                .withSideInputs(ids)
                                .withOutputTags(
                                        elements,
                                        TupleTagList.of(TALLIES).and(SET_ASIDE).and(DAYS)));
        PCollectionView<Iterable<Long>> days =
                scanned.get(DAYS).setCoder(VarLongCoder.of()).apply("Days read", View.asIterable());
        Output<T> direct = output(scanned);
        Output<T> settled = output(scanned.get(SET_ASIDE)
                .setCoder(Blocks.keyedCoder())
                .apply("Group by trade id", GroupByKey.create())
                .apply(
                        "Apply corrections",
                        ParDo.of(new SettleFn<>(scan.layout().zone(), sinks, days))
                                .withSideInputs(days)
                                .withOutputTags(elements, TupleTagList.of(TALLIES))));
        return new Output<>(
                PCollectionList.of(direct.elements).and(settled.elements).apply("All trades", Flatten.pCollections()),
                PCollectionList.of(direct.tallies).and(settled.tallies).apply("All tallies", Flatten.pCollections()));
    }

    private Output<T> output(PCollectionTuple tuple) {
        return new Output<>(
                tuple.get(elements).setCoder(sinks.coder()), tuple.get(TALLIES).setCoder(Blocks.coder()));
    }

    private static final class FindFn extends DoFn<Integer, Long> {
        private static final long serialVersionUID = 1;

        private final Scan scan;
        private final List<List<Range>> batches;

        FindFn(Scan scan) {
            this.scan = scan;
            this.batches = scan.batches();
        }

        @ProcessElement
        public void process(ProcessContext context) {
            for (Range range : batches.get(context.element())) {
                CorrectionFinder.find(scan.files().get(range.file()), range, context::output);
                Progress.add(scan.storedBytes(range));
            }
        }
    }

    private static final class ScanFn<T> extends DoFn<Integer, T> {
        private static final long serialVersionUID = 1;

        private final Scan scan;
        private final List<List<Range>> batches;
        private final TickSink.Factory<T> sinks;
        private final @Nullable PCollectionView<Iterable<Long>> idHashes;
        private transient @Nullable CorrectedIds corrected;
        private transient @Nullable TickSink sink;
        private transient @Nullable Consumer<T> output;

        ScanFn(Scan scan, TickSink.Factory<T> sinks, @Nullable PCollectionView<Iterable<Long>> idHashes) {
            this.scan = scan;
            this.batches = scan.batches();
            this.sinks = sinks;
            this.idHashes = idHashes;
        }

        /** One sink serves the whole bundle. A runner spends more on an element than the scanner on 500 lines. */
        @StartBundle
        public void start() {
            sink = sinks.open(element -> requireNonNull(output).accept(element));
        }

        @FinishBundle
        public void finish(FinishBundleContext context) {
            output = element -> context.output(element, BoundedWindow.TIMESTAMP_MIN_VALUE, GlobalWindow.INSTANCE);
            requireNonNull(sink).flush();
        }

        @ProcessElement
        public void process(ProcessContext context) {
            if (corrected == null) {
                corrected = idHashes == null ? CorrectedIds.NONE : new CorrectedIds(context.sideInput(idHashes));
            }
            output = context::output;
            var outputs = new RangeScanner.Outputs(
                    requireNonNull(sink), entry -> context.output(SET_ASIDE, TradeHistory.pack(entry)), tally -> {
                        context.output(TALLIES, tally.pack());
                        if (idHashes != null) {
                            tally.days.forEach(day -> context.output(DAYS, day.toEpochDay()));
                        }
                    });
            for (Range range : batches.get(context.element())) {
                if (!new RangeScanner(scan, range, corrected, outputs).run()) {
                    throw BadLines.inFile(scan, range.file());
                }
                Progress.add(scan.storedBytes(range));
            }
        }
    }

    private static final class SettleFn<T> extends DoFn<KV<String, Iterable<Block>>, T> {
        private static final long serialVersionUID = 1;

        private final ZoneId zone;
        private final TickSink.Factory<T> sinks;
        private final PCollectionView<Iterable<Long>> epochDays;
        private transient @Nullable Set<LocalDate> daysRead;

        SettleFn(ZoneId zone, TickSink.Factory<T> sinks, PCollectionView<Iterable<Long>> epochDays) {
            this.zone = zone;
            this.sinks = sinks;
            this.epochDays = epochDays;
        }

        @ProcessElement
        public void process(ProcessContext context) {
            if (daysRead == null) {
                Set<LocalDate> days = new HashSet<>();
                context.sideInput(epochDays).forEach(day -> days.add(LocalDate.ofEpochDay(day)));
                daysRead = days;
            }
            List<ParsedLine.Entry> lines = new ArrayList<>();
            context.element().getValue().forEach(block -> lines.add(TradeHistory.unpack(block)));
            TickSink sink = sinks.open(context::output);
            var history = new TradeHistory(zone, daysRead, tally -> context.output(TALLIES, tally.pack()));
            for (ParsedLine.Entry trade : history.settle(lines)) {
                sink.lane(trade.instrument())
                        .accept(trade.tick(), Day.containing(trade.tick().time, zone), trade.currency());
            }
            sink.flush();
        }
    }
}
