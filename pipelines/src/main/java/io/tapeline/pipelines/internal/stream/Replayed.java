package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.RunMerge;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** One line of a file, as the record that a replay sends. A correction has the time at which it was published. */
@SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
record Replayed(long time, long sequence, String instrument, boolean hasId, byte[] value) {
    static final Comparator<Replayed> TIME_ORDER =
            Comparator.comparingLong(Replayed::time).thenComparingLong(Replayed::sequence);

    void write(Packed.Writer out) {
        out.number(time);
        out.number(sequence);
        out.text(instrument);
        out.flag(hasId);
        out.bytes(value);
    }

    /** Some records in time order, packed. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Run(long start, byte[] packed) implements Serializable {
        private Iterator<Replayed> unpack() {
            List<Replayed> records = new ArrayList<>();
            for (Packed.Reader in = new Packed.Reader(packed); in.hasMore(); ) {
                records.add(new Replayed(in.number(), in.number(), in.text(), in.flag(), in.bytes()));
            }
            return records.iterator();
        }
    }

    /** Puts the records of runs, which come by their starts, in time order. */
    static RunMerge<Replayed> merged(Stream<Run> runs) {
        return new RunMerge<>(runs.map(Run::unpack).iterator(), TIME_ORDER, Replayed::time);
    }
}
