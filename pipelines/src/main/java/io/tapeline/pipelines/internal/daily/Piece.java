package io.tapeline.pipelines.internal.daily;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.wire.Block;
import java.time.LocalDate;

/** What a worker made of one instrument's day. The minute bars are too many to shuffle, and stay in a staged file. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Piece(LocalDate date, String instrument, long trades, byte[] day, byte[] undated, Extent minutes) {
    /** Keeps orders below every tally's, and in order of date, so that a handover gives one day after another. */
    private static final long EPOCH_ORDER = Integer.MIN_VALUE;

    /** Some bytes of a file in the staging folder. */
    record Extent(String fileName, long offset, int length) {}

    Block pack() {
        Packed.Writer out = new Packed.Writer();
        out.text(instrument);
        out.number(trades);
        out.bytes(day);
        out.bytes(undated);
        out.text(minutes.fileName);
        out.number(minutes.offset);
        out.number(minutes.length);
        return Blocks.of(EPOCH_ORDER + date.toEpochDay(), out);
    }

    static Piece unpack(Block block) {
        Packed.Reader in = Blocks.reader(block);
        return new Piece(
                LocalDate.ofEpochDay(block.getOrder() - EPOCH_ORDER),
                in.text(),
                in.number(),
                in.bytes(),
                in.bytes(),
                new Extent(in.text(), in.number(), (int) in.number()));
    }
}
