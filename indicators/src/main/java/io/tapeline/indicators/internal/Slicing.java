package io.tapeline.indicators.internal;

import java.io.Serializable;
import java.time.ZoneId;

/** Says how coarsely a calculation's ticks may be summed before it sees them. */
public interface Slicing extends Serializable {
    /** The exchange's zone. */
    ZoneId zone();

    /** The longest period around a time, inside its day, whose ticks need not be told apart. */
    Period periodAt(long time, Day day);

    /** Whether slices must keep their open, high, low and close. */
    default boolean needsCandles() {
        return false;
    }

    /** Whether every tick is a slice of its own, even beside others of the same instant. */
    default boolean keepsTicksApart() {
        return false;
    }

    default Slice emptySlice(Period period) {
        return new Slice(period.start(), needsCandles());
    }

    default Slice sliceOf(Tick tick, Day day) {
        Slice slice = emptySlice(periodAt(tick.time, day));
        slice.add(tick);
        return slice;
    }
}
