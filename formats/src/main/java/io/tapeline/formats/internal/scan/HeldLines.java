package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.layout.ParsedLine;
import io.tapeline.formats.internal.layout.RowKind;
import io.tapeline.formats.internal.layout.Words;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.Tick;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Some corrections, and trades that a correction may name, packed for a shuffle. All the lines of one instrument and
 * trade id fall in one bucket, and so meet.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HeldLines(int bucket, byte[] packed) implements Serializable {
    /** A worker holds one bucket in memory. */
    private static final int BUCKETS = 256;

    private static final int FULL_BYTES = 1 << 15;

    /** Packs lines as a reader sets them aside. */
    public static final class Packer implements Consumer<ParsedLine.Entry> {
        private final Map<Integer, Packed.Writer> buckets = new HashMap<>();
        private final Consumer<HeldLines> full;

        public Packer(Consumer<HeldLines> full) {
            this.full = full;
        }

        @Override
        public void accept(ParsedLine.Entry line) {
            int bucket = Math.floorMod(
                    Words.mix(31L * line.instrument().hashCode() + line.id().hashCode()), BUCKETS);
            Packed.Writer out = buckets.computeIfAbsent(bucket, first -> new Packed.Writer());
            out.number(line.kind().ordinal());
            out.text(line.instrument());
            out.text(line.currency());
            out.text(line.id());
            out.number(line.published());
            line.tick().writeTrade(out);
            if (out.size() >= FULL_BYTES) {
                buckets.remove(bucket);
                full.accept(new HeldLines(bucket, out.toArray()));
            }
        }

        public void flush() {
            buckets.forEach((bucket, out) -> full.accept(new HeldLines(bucket, out.toArray())));
            buckets.clear();
        }
    }

    void forEach(Consumer<ParsedLine.Entry> lines) {
        RowKind[] kinds = RowKind.values();
        for (Packed.Reader in = new Packed.Reader(packed); in.hasMore(); ) {
            lines.accept(new ParsedLine.Entry(
                    kinds[(int) in.number()], in.text(), in.text(), in.text(), in.number(), Tick.readTrade(in)));
        }
    }
}
