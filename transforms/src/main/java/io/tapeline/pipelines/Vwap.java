package io.tapeline.pipelines;

import io.tapeline.formats.internal.output.Results;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.RunningVwap;
import io.tapeline.indicators.internal.VwapAtEveryTrade;
import io.tapeline.indicators.internal.VwapRow;
import io.tapeline.schemas.VwapPoint;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.beam.sdk.annotations.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Each instrument's running VWAP: price times volume over volume, from the start of the day up to a time, that time
 * included.
 *
 * <pre>{@code
 * trades.apply(Vwap.at(LocalTime.NOON, LocalTime.of(17, 0)).withZone(ZoneId.of("Europe/Paris")));
 * }</pre>
 *
 * <p>Trades are summed where they are, and only the sums are shuffled. A time before the day's
 * first volume gives no point. One after its last trade gives the day's final value.
 */
public final class Vwap extends TradeCalculation<VwapPoint> {
    private static final long serialVersionUID = 1;

    private final @Nullable Cutoffs cutoffs;
    private final ZoneId zone;
    private final Rounding rounding;

    private Vwap(@Nullable Cutoffs cutoffs, ZoneId zone, Rounding rounding) {
        this.cutoffs = cutoffs;
        this.zone = zone;
        this.rounding = rounding;
    }

    /** Gives a point at each of these times of day. */
    public static Vwap at(LocalTime... times) {
        return new Vwap(new Cutoffs.At(List.of(times)), ZoneOffset.UTC, Rounding.DEFAULT);
    }

    /** Gives a point at the start of the day and at each step after it. The step is from a second to 12 hours. */
    public static Vwap every(Duration step) {
        return new Vwap(new Cutoffs.Every(step), ZoneOffset.UTC, Rounding.DEFAULT);
    }

    /** Gives a point after each trade. Trades of one instant follow their sequence. Every trade is shuffled. */
    public static Vwap atEveryTrade() {
        return new Vwap(null, ZoneOffset.UTC, Rounding.DEFAULT);
    }

    /** Sets the zone that days and times of day are in. */
    public Vwap withZone(ZoneId exchange) {
        return new Vwap(cutoffs, exchange, rounding);
    }

    /** Rounds to this many places, from 0 to 24, in place of ten significant digits. */
    public Vwap withDecimals(int decimals) {
        return new Vwap(cutoffs, zone, Rounding.toDecimals(decimals));
    }

    @Internal
    @Override
    public Results<?, VwapPoint> results() {
        return Results.vwap(calculation());
    }

    Calculation<VwapRow> calculation() {
        return cutoffs == null ? new VwapAtEveryTrade(zone, rounding) : new RunningVwap(cutoffs, zone, rounding);
    }

    /** Bars in the same zone, with the same rounding. */
    Bars bars(Duration size) {
        return new Bars(size, List.of(), List.of(), zone, rounding);
    }
}
