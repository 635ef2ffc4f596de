package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNull;

import io.tapeline.indicators.internal.Packed;
import java.time.Instant;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.jspecify.annotations.Nullable;

/**
 * How far one partition has been read. It travels as the key of a parcel of that partition's records.
 *
 * @param readUpTo all that the partition had at this moment, in epoch milliseconds, is in this parcel or before it
 * @param lag how many records it has after this parcel
 */
record Standing(int partition, long readUpTo, long lag) {
    /** Until the first backlog has been read. */
    static final long NEVER = BoundedWindow.TIMESTAMP_MIN_VALUE.getMillis();

    /**
     * The end of a run that keeps its state: after every timer, but short of the end of time, at which Flink would
     * clear that state.
     */
    static final long FLUSHED = Instant.parse("9000-01-01T00:00:00Z").toEpochMilli();

    /** The end of a run that keeps nothing, at which the runner ends the job. */
    static final long FINISHED = BoundedWindow.TIMESTAMP_MAX_VALUE.getMillis();

    byte[] pack() {
        Packed.Writer out = new Packed.Writer();
        out.number(partition);
        out.number(readUpTo);
        out.number(lag);
        return out.toArray();
    }

    static Standing unpack(byte @Nullable [] packed) {
        Packed.Reader in = new Packed.Reader(requireNonNull(packed));
        return new Standing((int) in.number(), in.number(), in.number());
    }
}
