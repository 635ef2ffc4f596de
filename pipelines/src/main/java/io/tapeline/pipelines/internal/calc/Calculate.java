package io.tapeline.pipelines.internal.calc;

import static java.util.Objects.requireNonNull;

import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.layout.Rejection;
import io.tapeline.pipelines.internal.scan.TickSink;
import io.tapeline.pipelines.internal.wire.Block;
import io.tapeline.schemas.Bar;
import io.tapeline.schemas.Trade;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.avro.specific.SpecificRecord;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The graph behind every public calculation: sum each bundle into slices, group them, order them, and calculate. */
public final class Calculate {
    private Calculate() {}

    public static <A extends SpecificRecord> PCollection<A> fromTrades(
            PCollection<Trade> trades, Results<?, A> results) {
        return apply(
                trades,
                results,
                trade -> new Input(
                        trade.getInstrument(), Objects.requireNonNullElse(trade.getCurrency(), ""), Ticks.of(trade)));
    }

    public static <A extends SpecificRecord> PCollection<A> fromBars(PCollection<Bar> bars, Results<?, A> results) {
        return apply(bars, results, bar -> new Input(bar.getInstrument(), "", Ticks.of(bar)));
    }

    private record Input(String instrument, String currency, Tick tick) {}

    private interface Reader<T> extends Serializable {
        Input read(T element) throws Rejection;
    }

    private static <T, A extends SpecificRecord> PCollection<A> apply(
            PCollection<T> input, Results<?, A> results, Reader<T> reader) {
        if (input.isBounded() != PCollection.IsBounded.BOUNDED) {
            throw new IllegalArgumentException("this transform needs bounded input; for a topic, use tapeline stream");
        }
        Calculation<?> calculation = results.calculation();
        var tables = new SliceTable.Factory(
                calculation,
                calculation.spansDays() ? SliceTable.Grouping.INSTRUMENT : SliceTable.Grouping.INSTRUMENT_AND_DAY);
        PCollection<T> global = input.getWindowingStrategy().getWindowFn() instanceof GlobalWindows
                ? input
                : input.apply("Leave windows", Window.into(new GlobalWindows()));
        return global.apply("Sum slices", ParDo.of(new SumFn<>(tables, reader)))
                .setCoder(tables.coder())
                .apply("Group", GroupByKey.create())
                .apply("Calculate", ParDo.of(new CalculateFn<>(results)))
                .setCoder(AvroCoder.specific(results.type()));
    }

    private static final class SumFn<T> extends DoFn<T, KV<String, Block>> {
        private static final long serialVersionUID = 1;

        private final SliceTable.Factory tables;
        private final Reader<T> reader;
        private transient List<KV<String, Block>> ready = List.of();
        private transient @Nullable TickSink table;
        private transient @Nullable Day day;

        SumFn(SliceTable.Factory tables, Reader<T> reader) {
            this.tables = tables;
            this.reader = reader;
        }

        @StartBundle
        public void start() {
            ready = new ArrayList<>();
            table = tables.open(ready::add);
        }

        @ProcessElement
        public void process(ProcessContext context) {
            Input input;
            try {
                input = reader.read(context.element());
            } catch (Rejection rejection) {
                throw new BadInputException(rejection.why() + ": " + context.element(), rejection);
            }
            if (day == null || !day.contains(input.tick.time)) {
                day = Day.containing(input.tick.time, tables.slicing().zone());
            }
            requireNonNull(table).lane(input.instrument).accept(input.tick, day, input.currency);
            ready.forEach(context::output);
            ready.clear();
        }

        @FinishBundle
        public void finish(FinishBundleContext context) {
            requireNonNull(table).flush();
            ready.forEach(block -> context.output(block, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE));
            ready.clear();
        }
    }

    private static final class CalculateFn<R extends Row, A extends SpecificRecord>
            extends DoFn<KV<String, Iterable<Block>>, A> {
        private static final long serialVersionUID = 1;

        private final Results<R, A> results;

        CalculateFn(Results<R, A> results) {
            this.results = results;
        }

        @ProcessElement
        public void process(ProcessContext context) throws IOException {
            try (SliceMerge merge = new SliceMerge(context.element().getValue())) {
                merge.calculate(
                        results.calculation(),
                        row -> context.output(results.mapper().map(merge.instrument(), row)));
            }
        }
    }
}
