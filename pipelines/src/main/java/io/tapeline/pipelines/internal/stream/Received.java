package io.tapeline.pipelines.internal.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.schemas.RejectReason;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka record as it came.
 *
 * @param appended when the broker took it, in epoch milliseconds, or {@link #NOT_STAMPED}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy of each array would cost a tenth of the job.
record Received(int partition, long offset, long appended, byte @Nullable [] key, byte @Nullable [] value) {
    static final long NOT_STAMPED = -1;

    /** A stamp that the producer set is left out: it may be the market's time, or come from the same wrong clock. */
    static Received of(ConsumerRecord<byte[], byte[]> record) {
        long appended = record.timestampType() == TimestampType.LOG_APPEND_TIME ? record.timestamp() : NOT_STAMPED;
        return new Received(record.partition(), record.offset(), appended, record.key(), record.value());
    }

    /** The wall clock to judge it by. Only the broker's stamp is the same when it is read again after a restart. */
    long wallClock(long arrival) {
        return appended == NOT_STAMPED ? arrival : appended;
    }

    static byte[] pack(Iterable<Received> records) {
        Packed.Writer out = new Packed.Writer();
        for (Received record : records) {
            out.number(record.partition);
            out.number(record.offset);
            out.number(record.appended);
            write(record.key, out);
            write(record.value, out);
        }
        return out.toArray();
    }

    static List<Received> unpack(byte[] packed) {
        List<Received> records = new ArrayList<>();
        for (Packed.Reader in = new Packed.Reader(packed); in.hasMore(); ) {
            records.add(new Received((int) in.number(), in.number(), in.number(), read(in), read(in)));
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
