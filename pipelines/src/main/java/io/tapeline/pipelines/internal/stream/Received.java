package io.tapeline.pipelines.internal.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.indicators.Packed;
import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.layout.Rejection;
import io.tapeline.schemas.RejectReason;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Kafka record as it came. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy of each array would cost a tenth of the job.
record Received(int partition, long offset, byte @Nullable [] key, byte @Nullable [] value) {
    static byte[] pack(Iterable<Received> records) {
        Packed.Writer out = new Packed.Writer();
        for (Received record : records) {
            out.number(record.partition);
            out.number(record.offset);
            write(record.key, out);
            write(record.value, out);
        }
        return out.toArray();
    }

    static List<Received> unpack(byte[] packed) {
        List<Received> records = new ArrayList<>();
        for (Packed.Reader in = new Packed.Reader(packed); in.hasMore(); ) {
            records.add(new Received((int) in.number(), in.number(), read(in), read(in)));
        }
        return records;
    }

    private static void write(byte @Nullable [] bytes, Packed.Writer out) {
        out.flag(bytes != null);
        if (bytes != null) {
            out.bytes(bytes);
        }
    }

    private static byte @Nullable [] read(Packed.Reader in) {
        return in.flag() ? in.bytes() : null;
    }

    /** The key, held to the same rules as the instrument in a file. */
    String instrument() throws Rejection {
        String ticker = key == null ? "" : Cells.tidy(new String(key, UTF_8));
        if (ticker.isEmpty()) {
            throw new Rejection(RejectReason.MISSING_FIELD, "it has no key; the key must be the ticker");
        }
        if (ticker.indexOf('\uFFFD') >= 0) {
            throw new Rejection(RejectReason.BAD_INSTRUMENT, "its key is not UTF-8 text");
        }
        return Cells.instrument(ticker);
    }
}
