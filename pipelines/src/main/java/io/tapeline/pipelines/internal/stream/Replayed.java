package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.Packed;
import java.util.Comparator;

/** One trade or bar of a file, as the record that a replay sends. */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
record Replayed(long time, long sequence, String instrument, byte[] value) {
    static final Comparator<Replayed> TIME_ORDER =
            Comparator.comparingLong(Replayed::time).thenComparingLong(Replayed::sequence);

    void write(Packed.Writer out) {
        out.number(time);
        out.number(sequence);
        out.text(instrument);
        out.bytes(value);
    }

    static Replayed read(Packed.Reader in) {
        return new Replayed(in.number(), in.number(), in.text(), in.bytes());
    }

    /** The order of a block that starts at this time. It is below zero, which sets it apart from a scan's tallies. */
    static long blockOrder(long time) {
        return (time >> 2) - (1L << 61);
    }
}
