package io.tapeline.pipelines;

import io.tapeline.formats.internal.output.Format;
import io.tapeline.formats.internal.output.Results;
import io.tapeline.schemas.Bar;
import io.tapeline.schemas.Trade;
import io.tapeline.transforms.internal.calc.Calculate;
import io.tapeline.transforms.internal.calc.FormatFn;
import io.tapeline.transforms.internal.calc.RecordsFn;
import io.tapeline.transforms.internal.calc.StampRows;
import io.tapeline.transforms.internal.calc.SumRecords;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * A calculation over trades: {@link Vwap}, {@link Bars} or {@link MovingAverages}. Applied to trades, it is {@link
 * Sums#of} and then {@link #fromSums}.
 *
 * <p>It takes bounded input, in any order and any windowing. It reads time from each record and not from its Beam
 * timestamp, so nothing is late. It emits once all input is in, in the global window and in no order. A row's Beam
 * timestamp is its {@code time}, to the millisecond, and no row is behind the watermark, so rows may be windowed.
 *
 * <p>Sums are grouped by instrument. A worker holds 16 MB of an instrument's sums, and keeps the rest on local disk.
 *
 * @param <A> the Avro record of a row
 */
public abstract class TradeCalculation<A extends SpecificRecord>
        extends PTransform<PCollection<Trade>, PCollection<A>> {
    private static final long serialVersionUID = 1;

    TradeCalculation() {}

    @Internal
    public abstract Results<?, A> results();

    /** Calculates from sums that were made for this calculation, or for one that differs only in rounding or indicators. */
    public PTransform<PCollection<Sums>, PCollection<A>> fromSums() {
        return PTransform.compose(
                "Calculate",
                (PCollection<Sums> sums) -> sums.apply(
                                "Rows",
                                new Calculate<>(
                                        new RecordsFn<>(results()),
                                        AvroCoder.specific(results().type())))
                        .apply(new StampRows<>()));
    }

    /**
     * The same rows, ready for {@link RowIO}. This is faster, since no row becomes a record or an element.
     *
     * @param format {@code csv}, {@code jsonl}, {@code avro}, {@code parquet} or, for VWAP, {@code text}
     */
    public PTransform<PCollection<Sums>, PCollection<FormattedRows>> fromSumsAs(String format) {
        return fromSumsAs(format, true);
    }

    /** Where no price can be empty, Avro is written in the oldest version of its schema. */
    @Internal
    public PTransform<PCollection<Sums>, PCollection<FormattedRows>> fromSumsAs(String format, boolean mayLackPrices) {
        Format chosen = Format.named(format);
        if (chosen == Format.TEXT && !(this instanceof Vwap)) {
            throw new IllegalArgumentException("only VWAP has the format text; choose csv, jsonl, avro or parquet");
        }
        Results<?, A> results = mayLackPrices ? results() : results().withEveryPrice();
        FormatFn<?> formatting = new FormatFn<>(results, chosen);
        return new Calculate<>(formatting, formatting.coder());
    }

    @Override
    public PCollection<A> expand(PCollection<Trade> trades) {
        return trades.apply(Sums.of(this)).apply(fromSums());
    }

    PTransform<PCollection<Bar>, PCollection<A>> ofBars() {
        return PTransform.compose(
                "FromBars",
                (PCollection<Bar> bars) -> bars.apply(SumRecords.ofBars(Sums.filteredSinks(List.of(this))))
                        .apply(fromSums()));
    }
}
