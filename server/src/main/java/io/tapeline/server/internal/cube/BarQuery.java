package io.tapeline.server.internal.cube;

import io.tapeline.indicators.internal.BarSeries;
import java.util.OptionalLong;

/**
 * Asks for the whole bars of an instrument that start in {@code [from, to)}, in nanoseconds.
 *
 * @param from by default, the first day that has bars of this size
 */
public record BarQuery(String instrument, BarSeries series, OptionalLong from, OptionalLong to, WarmUp warmUp) {
    /** Where an instrument's history begins, for its indicators. */
    public enum WarmUp {
        /** With its first published day, as for the batch job. */
        ALL,
        /** With its first day that still has minute bars. */
        KEPT
    }

    boolean needsMinutes() {
        return series.size().isIntraday();
    }

    boolean shows(long barStart) {
        return barStart >= from.orElse(Long.MIN_VALUE) && barStart < to.orElse(Long.MAX_VALUE);
    }
}
