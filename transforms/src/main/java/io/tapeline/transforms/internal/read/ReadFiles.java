package io.tapeline.transforms.internal.read;

import io.tapeline.formats.internal.scan.CorrectedIds;
import io.tapeline.formats.internal.scan.CorrectionFinder;
import io.tapeline.formats.internal.scan.Corrections;
import io.tapeline.formats.internal.scan.HeldLines;
import io.tapeline.formats.internal.scan.Range;
import io.tapeline.formats.internal.scan.RangeScanner;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.Split;
import io.tapeline.formats.internal.scan.Tally;
import io.tapeline.indicators.internal.TickSink;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.transforms.internal.Outputs;
import io.tapeline.transforms.internal.PermanentFailure;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.ExperimentalOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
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
 * Reads a scan's files, corrects their trades, and gives those to a sink. Every line is counted on the way.
 *
 * <p>With a layout that has corrections, a first pass finds the ids that are corrected. The reader then holds back the
 * few lines with those ids, and only they are shuffled to meet their corrections.
 */
public final class ReadFiles<T> extends PTransform<PBegin, ReadFiles.Result<T>> {
    private static final long serialVersionUID = 1;
    private static final TupleTag<Tally> TALLIES = new TupleTag<>("tallies");
    private static final TupleTag<KV<Integer, HeldLines>> HELD = new TupleTag<>("held");
    private static final TupleTag<Long> DAYS = new TupleTag<>("days");

    private final transient Scan scan;
    private final transient Sinks<T> sinks;
    private final TupleTag<T> elements = new TupleTag<>("elements");

    /** The sink's elements, and the tallies that {@link CountLines} adds up. */
    public static final class Result<T> extends Outputs {
        public final PCollection<T> elements;
        public final PCollection<Tally> tallies;

        Result(PCollection<T> elements, PCollection<Tally> tallies) {
            super(elements, tallies);
            this.elements = elements;
            this.tallies = tallies;
        }
    }

    public ReadFiles(Scan scan, Sinks<T> sinks) {
        this.scan = scan;
        this.sinks = sinks;
    }

    @Override
    public Result<T> expand(PBegin begin) {
        PCollection<Split> splits = begin.apply("List splits", Read.from(new SplitSource(scan.splits())));
        if (ExperimentalOptions.hasExperiment(begin.getPipeline().getOptions(), "beam_fn_api")) {
            // A portable runner may leave all of a source's splits on the worker that made them.
            splits = splits.apply("Spread splits", Reshuffle.viaRandomKey());
        }
        if (scan.layout().hasCorrections()) {
            return readAndCorrect(splits);
        }
        return result(splits.apply(
                "Read", ParDo.of(new ReadFn<>(scan, sinks, null)).withOutputTags(elements, TupleTagList.of(TALLIES))));
    }

    private Result<T> readAndCorrect(PCollection<Split> splits) {
        PCollectionView<Iterable<long[]>> ids = splits.apply("Find corrections", ParDo.of(new FindFn(scan)))
                .setCoder(SerializableCoder.of(long[].class))
                .apply("Corrected ids", View.asIterable());
        // A step that waits for a side input is not fused with the source, so nothing else would spread its work.
        PCollectionTuple read = splits.apply("Spread again", Reshuffle.viaRandomKey())
                .apply(
                        "Read",
                        ParDo.of(new ReadFn<>(scan, sinks, ids))
                                .withSideInputs(ids)
                                .withOutputTags(
                                        elements,
                                        TupleTagList.of(TALLIES).and(HELD).and(DAYS)));
        PCollectionView<Iterable<Long>> days =
                read.get(DAYS).setCoder(VarLongCoder.of()).apply("Days read", View.asIterable());
        Result<T> untouched = result(read);
        Result<T> corrected = result(read.get(HELD)
                .setCoder(KvCoder.of(VarIntCoder.of(), SerializableCoder.of(HeldLines.class)))
                .apply("Group by trade id", GroupByKey.create())
                .apply(
                        "Correct",
                        ParDo.of(new CorrectFn<>(scan.layout().zone(), sinks, days))
                                .withSideInputs(days)
                                .withOutputTags(elements, TupleTagList.of(TALLIES))));
        return new Result<>(
                PCollectionList.of(untouched.elements)
                        .and(corrected.elements)
                        .apply("All trades", Flatten.pCollections()),
                PCollectionList.of(untouched.tallies)
                        .and(corrected.tallies)
                        .apply("All tallies", Flatten.pCollections()));
    }

    private Result<T> result(PCollectionTuple tuple) {
        return new Result<>(
                tuple.get(elements).setCoder(sinks.coder()),
                tuple.get(TALLIES).setCoder(SerializableCoder.of(Tally.class)));
    }

    private static final class FindFn extends DoFn<Split, long[]> {
        private static final long serialVersionUID = 1;
        private final Scan scan;

        FindFn(Scan scan) {
            this.scan = scan;
        }

        @ProcessElement
        public void process(ProcessContext context) {
            for (Range range : context.element().ranges()) {
                try {
                    context.output(CorrectionFinder.find(scan.files().get(range.file()), range));
                } catch (BadInputException e) {
                    throw PermanentFailure.of(e);
                }
                Progress.add(scan.storedBytes(range));
            }
        }
    }

    private static final class ReadFn<T> extends SinkFn<Split, T> {
        private static final long serialVersionUID = 1;
        private final Scan scan;
        private final @Nullable PCollectionView<Iterable<long[]>> ids;
        private transient @Nullable CorrectedIds corrected;

        ReadFn(Scan scan, Sinks<T> sinks, @Nullable PCollectionView<Iterable<long[]>> ids) {
            super(sinks);
            this.scan = scan;
            this.ids = ids;
        }

        @Override
        protected void feed(ProcessContext context, TickSink sink) {
            if (corrected == null) {
                corrected = ids == null ? CorrectedIds.NONE : new CorrectedIds(context.sideInput(ids));
            }
            var held = new HeldLines.Packer(lines -> context.output(HELD, KV.of(lines.bucket(), lines)));
            var outputs = new RangeScanner.Outputs(sink, held, tally -> {
                context.output(TALLIES, tally);
                if (ids != null) {
                    tally.days().forEach(day -> context.output(DAYS, day.toEpochDay()));
                }
            });
            for (Range range : context.element().ranges()) {
                RangeScanner.read(scan, range, corrected, outputs);
                Progress.add(scan.storedBytes(range));
            }
            held.flush();
        }
    }

    private static final class CorrectFn<T> extends SinkFn<KV<Integer, Iterable<HeldLines>>, T> {
        private static final long serialVersionUID = 1;
        private final ZoneId zone;
        private final PCollectionView<Iterable<Long>> epochDays;
        private transient @Nullable Set<LocalDate> daysRead;

        CorrectFn(ZoneId zone, Sinks<T> sinks, PCollectionView<Iterable<Long>> epochDays) {
            super(sinks);
            this.zone = zone;
            this.epochDays = epochDays;
        }

        @Override
        protected void feed(ProcessContext context, TickSink sink) {
            if (daysRead == null) {
                Set<LocalDate> days = new HashSet<>();
                context.sideInput(epochDays).forEach(day -> days.add(LocalDate.ofEpochDay(day)));
                daysRead = days;
            }
            Corrections.apply(context.element().getValue(), zone, daysRead, sink)
                    .forEach(tally -> context.output(TALLIES, tally));
        }
    }
}
