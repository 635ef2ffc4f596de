package io.tapeline.indicators.internal;

/** Where a reader's trades go. */
public interface TickSink {
    /** The way in for one instrument. A reader asks once, and keeps it. */
    Series series(String instrument);

    /** Emits whatever is still held. */
    default void flush() {}

    /** Takes one instrument's ticks. */
    interface Series {
        /** The tick is overwritten after the call. The currency is empty when unknown. */
        void accept(Tick tick, String currency);
    }
}
