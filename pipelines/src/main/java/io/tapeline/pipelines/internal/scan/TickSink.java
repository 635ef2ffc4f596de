package io.tapeline.pipelines.internal.scan;

import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Tick;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;

/** Where a scan's trades go. */
public interface TickSink {
    /** The way in for one instrument. A reader asks once, and keeps it. */
    Lane lane(String instrument);

    /** Emits whatever is still held. */
    void flush();

    /** Takes one instrument's ticks. */
    interface Lane {
        /** The tick is overwritten after the call. The currency is empty when unknown. */
        void accept(Tick tick, Day day, String currency);
    }

    /** Makes a sink that turns ticks into elements, on a worker. */
    interface Factory<T> extends Serializable {
        TickSink open(Consumer<T> elements);

        Coder<T> coder();
    }
}
