package io.tapeline.pipelines.internal.output;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.wire.Block;
import java.util.stream.LongStream;

/** Where a worker left one instrument's formatted rows: some bytes of a file in the staging folder. */
public record Segment(String instrument, String fileName, long offset, long length, long rows) {
    /** Below every tally's order, so that both can share one {@link Handover}. */
    private static final long ORDER = -1;

    Block pack() {
        Packed.Writer out = new Packed.Writer();
        out.text(instrument);
        out.text(fileName);
        LongStream.of(offset, length, rows).forEach(out::number);
        return Blocks.of(ORDER, out);
    }

    public static Segment unpack(Block block) {
        Packed.Reader in = Blocks.reader(block);
        return new Segment(in.text(), in.text(), in.number(), in.number(), in.number());
    }
}
