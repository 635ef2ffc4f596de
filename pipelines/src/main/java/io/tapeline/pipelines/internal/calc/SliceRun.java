package io.tapeline.pipelines.internal.calc;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.wire.Block;
import java.time.LocalDate;

/** Packed slices of one instrument, day and currency, in time order. The currency is empty when unknown. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and copying it would double the shuffle's cost.
record SliceRun(String instrument, LocalDate date, String currency, byte[] slices) {
    Block pack(long firstStart) {
        Packed.Writer out = new Packed.Writer();
        out.text(instrument);
        out.number(date.toEpochDay());
        out.text(currency);
        out.bytes(slices);
        return Blocks.of(firstStart, out);
    }

    static SliceRun unpack(Block block) {
        Packed.Reader in = Blocks.reader(block);
        return new SliceRun(in.text(), LocalDate.ofEpochDay(in.number()), in.text(), in.bytes());
    }
}
