package io.tapeline.pipelines.internal.scan;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.layout.ParsedLine;
import io.tapeline.pipelines.internal.wire.Block;
import io.tapeline.schemas.RejectReason;
import io.tapeline.schemas.RejectedLine;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.LongStream;

/** The account of a stretch of one file's lines, or of one line that was set aside for corrections. */
final class Tally {
    /** The sequence of its first line. */
    final long order;

    /** Lines that were set aside are read here, and counted as something else in a tally of their own. */
    long read;

    long used;
    long skipped;
    long cancelled;
    boolean unterminated;

    /** The days that it has trades of, whichever instruments are wanted. */
    final SortedSet<LocalDate> days = new TreeSet<>();

    /** Their positions count from the tally's first line, and their origin is empty. */
    final List<RejectedLine> rejects = new ArrayList<>();

    final List<Correction> corrections = new ArrayList<>();

    Tally(long order) {
        this.order = order;
    }

    /** Rejects the line that was read last. */
    void reject(ParsedLine.Rejected why, byte[] raw) {
        rejects.add(new RejectedLine("", read, why.reason(), why.why(), ByteBuffer.wrap(raw)));
    }

    Block pack() {
        Packed.Writer out = new Packed.Writer();
        LongStream.of(read, used, skipped, cancelled, unterminated ? 1 : 0, days.size())
                .forEach(out::number);
        days.forEach(day -> out.number(day.toEpochDay()));
        out.number(rejects.size());
        for (RejectedLine reject : rejects) {
            out.number(reject.getPosition());
            out.text(reject.getReason().name());
            out.text(reject.getMessage());
            out.bytes(reject.getRaw().array());
        }
        corrections.forEach(correction -> correction.write(out));
        return Blocks.of(order, out);
    }

    static Tally unpack(Block block) {
        Packed.Reader in = Blocks.reader(block);
        Tally tally = new Tally(block.getOrder());
        tally.read = in.number();
        tally.used = in.number();
        tally.skipped = in.number();
        tally.cancelled = in.number();
        tally.unterminated = in.number() == 1;
        for (long left = in.number(); left > 0; left--) {
            tally.days.add(LocalDate.ofEpochDay(in.number()));
        }
        for (long left = in.number(); left > 0; left--) {
            tally.rejects.add(new RejectedLine(
                    "", in.number(), RejectReason.valueOf(in.text()), in.text(), ByteBuffer.wrap(in.bytes())));
        }
        while (in.hasMore()) {
            tally.corrections.add(Correction.read(in));
        }
        return tally;
    }
}
