package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.RunMerge;
import io.tapeline.pipelines.internal.wire.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;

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

    /** The order of a block that starts at this time. It is below zero, which sets it apart from a scan's tallies. */
    static long blockOrder(long time) {
        return (time >> 2) - (1L << 61);
    }

    /** Puts the records of blocks, which come by their order, in time order. */
    static RunMerge<Replayed> merged(Iterator<Block> blocks) {
        return new RunMerge<>(blocks, Replayed::unpack, TIME_ORDER, record -> blockOrder(record.time));
    }

    private static Iterator<Replayed> unpack(Block block) {
        List<Replayed> records = new ArrayList<>();
        for (Packed.Reader in = Blocks.reader(block); in.hasMore(); ) {
            records.add(new Replayed(in.number(), in.number(), in.text(), in.bytes()));
        }
        return records.iterator();
    }
}
