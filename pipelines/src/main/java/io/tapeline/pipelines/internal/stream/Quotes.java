package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNullElse;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.formats.internal.scan.Ticks;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.schemas.Bar;
import io.tapeline.schemas.RejectReason;
import io.tapeline.schemas.Trade;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.concurrent.TimeUnit;
import org.apache.avro.message.BinaryMessageDecoder;
import org.apache.avro.message.MissingSchemaException;
import org.jspecify.annotations.Nullable;

/** Reads a record's value: JSON, or one of our Avro records in single-object encoding. */
final class Quotes {
    static final int MAX_VALUE_BYTES = 256 << 10;

    private static final long MOST_AHEAD = Duration.ofHours(1).toNanos();
    private static final long FIRST_OFFSET = Long.MIN_VALUE / 2;

    private final ZoneId zone;
    private final JsonTicks json;

    Quotes(ZoneId zone) {
        this.zone = zone;
        json = new JsonTicks(zone);
    }

    /** The offset orders the records of one instant, unless they bring an order of their own. */
    Quote read(byte[] value, long offset, long nowMillis) throws Rejection {
        if (value.length > MAX_VALUE_BYTES) {
            throw new Rejection(
                    RejectReason.MALFORMED,
                    "it has " + value.length + " bytes, and the limit is " + MAX_VALUE_BYTES + ", which are kept here");
        }
        Quote quote = decode(value);
        Tick tick = quote.tick();
        if (tick.time > TimeUnit.MILLISECONDS.toNanos(nowMillis) + MOST_AHEAD) {
            throw new Rejection(
                    RejectReason.BAD_TIME,
                    "the time " + Text.time(tick.time, zone) + " is over an hour ahead of the wall clock");
        }
        requireSoundNotional(tick);
        tick.sequence = order(tick.sequence, offset);
        return quote;
    }

    Quote decode(byte[] value) throws Rejection {
        boolean isAvro = value.length >= 2 && value[0] == (byte) 0xC3 && value[1] == 1;
        return isAvro ? avro(value) : json.read(value);
    }

    /** Zero is both a sequence and the lack of one, so it is widened into a range that has room for every offset. */
    private static long order(long sequence, long offset) {
        if (sequence > 0) {
            return sequence;
        }
        return FIRST_OFFSET + (sequence == 0 ? offset : Math.max(sequence, FIRST_OFFSET));
    }

    /** A VWAP beyond any price would not fit its schema, and would stop the job again at each restart. */
    private static void requireSoundNotional(Tick tick) throws Rejection {
        BigDecimal notional = tick.bar == null ? null : tick.bar.notional();
        if (notional != null
                && notional.abs().compareTo(tick.volume.value().scaleByPowerOfTen(Tick.MAX_WHOLE_DIGITS)) > 0) {
            throw new Rejection(RejectReason.BAD_PRICE, "its notional is more than its volume is worth at any price");
        }
    }

    private static Quote avro(byte[] value) throws Rejection {
        Trade trade = decoded(Trade.getDecoder(), value);
        if (trade != null) {
            return new Quote(Ticks.of(trade), Cells.currency(requireNonNullElse(trade.getCurrency(), "")));
        }
        Bar bar = decoded(Bar.getDecoder(), value);
        if (bar != null) {
            return new Quote(Ticks.of(bar), "");
        }
        throw new Rejection(RejectReason.UNKNOWN_TYPE, "its Avro schema is neither Tapeline's Trade nor its Bar");
    }

    /** Null if it has another schema. */
    private static <A> @Nullable A decoded(BinaryMessageDecoder<A> decoder, byte[] value) throws Rejection {
        try {
            return decoder.decode(value);
        } catch (MissingSchemaException another) {
            return null;
        } catch (IOException | RuntimeException | OutOfMemoryError damaged) {
            // Avro allocates whatever length a damaged record claims, before it reads any of it.
            throw new Rejection(RejectReason.MALFORMED, "its Avro record is damaged or cut short");
        }
    }
}
