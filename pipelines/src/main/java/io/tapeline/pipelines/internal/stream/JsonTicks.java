package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.NumberStyle;
import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.formats.internal.layout.RowKind;
import io.tapeline.formats.internal.layout.RowParser;
import io.tapeline.formats.internal.layout.TimeParser;
import io.tapeline.formats.internal.layout.TimeStyle;
import io.tapeline.formats.internal.scan.Ticks;
import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.schemas.RejectReason;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a trade or a bar from a JSON object. Fields that it does not know are passed over, and null means absent. */
final class JsonTicks {
    private static final JsonFactory JSON = new JsonFactory();
    private static final NumberStyle NUMBERS = new NumberStyle('.', BigDecimal.ONE);
    private static final BigDecimal FIRST_TIME = BigDecimal.valueOf(TimeParser.FIRST_EPOCH_TIME);
    private static final BigDecimal END_OF_TIME = BigDecimal.valueOf(TimeParser.END_OF_TIME);
    private static final Pattern EPOCH = Pattern.compile("\\d{9,30}(\\.\\d{1,30})?");
    private static final int LONGEST_EXPONENT = 100;

    private enum Field {
        TIMESTAMP,
        TIME,
        PRICE,
        OPEN,
        HIGH,
        LOW,
        CLOSE,
        VOLUME,
        NOTIONAL,
        COUNT,
        CURRENCY;

        final String key = name().toLowerCase(Locale.ROOT);
    }

    private static final Map<String, Field> FIELDS =
            Stream.of(Field.values()).collect(Collectors.toMap(field -> field.key, field -> field));

    private final TimeParser times;

    /** The known fields of the object in hand: each a {@link BigDecimal} or text. */
    private final Map<Field, Object> fields = new EnumMap<>(Field.class);

    /** Its {@link TradeFields}, as text. */
    private final Map<String, String> texts = new HashMap<>();

    private final TradeFields tradeFields;
    private boolean timeHasFraction;

    JsonTicks(ZoneId zone, TradeFields tradeFields) {
        this.tradeFields = tradeFields;
        times = timesIn(zone);
    }

    static TimeParser timesIn(ZoneId zone) {
        return new TimeParser(new TimeStyle(TimeStyle.ISO, TimeStyle.ISO, zone, null, TimeStyle.RepeatedHour.REJECT));
    }

    TradeEvent read(byte[] value) throws Rejection {
        fields.clear();
        texts.clear();
        try (JsonParser json = JSON.createParser(value)) {
            collect(json);
        } catch (IOException | NumberFormatException e) {
            throw new Rejection(RejectReason.MALFORMED, "it is neither JSON nor Avro in single-object encoding");
        }
        String currency = Cells.currency(fields.getOrDefault(Field.CURRENCY, "").toString());
        if (texts.isEmpty() || tradeFields.kind(texts) != RowKind.CANCELLATION) {
            return tradeFields.applyTo(new TradeEvent(tick(time()), currency), texts);
        }
        TradeEvent cancellation = TradeEvent.timeless(RowKind.CANCELLATION);
        cancellation.tick().time = fields.containsKey(timeField()) ? time() : TradeEvent.NO_TIME;
        return tradeFields.applyTo(cancellation, texts);
    }

    private void collect(JsonParser json) throws IOException, Rejection {
        if (json.nextToken() != JsonToken.START_OBJECT) {
            throw new Rejection(RejectReason.MALFORMED, "it is not a JSON object");
        }
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
            JsonToken token = json.nextToken();
            Field field = FIELDS.get(key);
            if (field == null && token != JsonToken.VALUE_NULL && TradeFields.NAMES.contains(key)) {
                texts.put(key, text(json));
                continue;
            }
            if (field == null || token == JsonToken.VALUE_NULL) {
                json.skipChildren();
                continue;
            }
            if (field == Field.CURRENCY && token.isStructStart()) {
                throw new Rejection(RejectReason.MALFORMED, "its \"currency\" is neither text nor a number");
            }
            if (fields.put(field, token.isNumeric() ? json.getDecimalValue() : Cells.tidy(json.getText())) != null) {
                throw new Rejection(RejectReason.MALFORMED, "it has \"" + key + "\" twice");
            }
            if (field == timeField()) {
                timeHasFraction = token == JsonToken.VALUE_NUMBER_FLOAT;
            }
            json.skipChildren();
        }
        if (json.nextToken() != null) {
            throw new Rejection(RejectReason.MALFORMED, "something follows its JSON object; send one in each record");
        }
    }

    /** The members of an array or an object have commas between them. */
    private static String text(JsonParser json) throws IOException {
        StringJoiner members = new StringJoiner(",");
        int depth = 0;
        for (JsonToken token = json.currentToken(); token != null; token = depth > 0 ? json.nextToken() : null) {
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                members.add(json.getText());
            }
        }
        return Cells.tidy(members.toString());
    }

    private Field timeField() {
        return fields.containsKey(Field.TIMESTAMP) ? Field.TIMESTAMP : Field.TIME;
    }

    private long time() throws Rejection {
        Object time = fields.get(timeField());
        if (time instanceof BigDecimal count) {
            return sinceEpoch(count, timeHasFraction);
        }
        if (time instanceof String text) {
            return EPOCH.matcher(text).matches()
                    ? sinceEpoch(new BigDecimal(text), text.indexOf('.') >= 0)
                    : times.dateAndTime(text);
        }
        throw new Rejection(RejectReason.MISSING_FIELD, "it has no \"timestamp\"");
    }

    private static long sinceEpoch(BigDecimal count, boolean isSeconds) throws Rejection {
        if (Math.abs((long) count.scale()) <= LONGEST_EXPONENT) {
            BigDecimal nanos = count.scaleByPowerOfTen(isSeconds ? 9 : 6);
            if (nanos.compareTo(FIRST_TIME) >= 0 && nanos.compareTo(END_OF_TIME) < 0) {
                return nanos.longValue();
            }
        }
        throw new Rejection(
                RejectReason.BAD_TIME,
                "the time " + Cells.shown(count.toString()) + " is not in the years 1971 to " + Nanos.LAST_YEAR
                        + "; a whole number counts milliseconds, and one with a fraction counts seconds");
    }

    private Tick tick(long time) throws Rejection {
        BigDecimal volume = requireNonNullElse(number(Field.VOLUME, RejectReason.BAD_VOLUME), BigDecimal.ZERO);
        if (volume.signum() < 0) {
            throw new Rejection(RejectReason.BAD_VOLUME, "the volume " + Text.number(volume) + " is negative");
        }
        BigDecimal price = price(Field.PRICE);
        if (price != null) {
            return Tick.trade(time, 0, price, volume);
        }
        BigDecimal close = price(Field.CLOSE);
        BigDecimal notional = notional();
        if (close == null && notional != null) {
            return Ticks.bar(
                    time,
                    new BarRow.Prices(price(Field.OPEN), price(Field.HIGH), price(Field.LOW), null),
                    volume,
                    notional,
                    tradeCount());
        }
        if (close == null) {
            throw new Rejection(RejectReason.MISSING_FIELD, "it has neither \"price\" nor \"close\"");
        }
        BigDecimal open = price(Field.OPEN);
        BigDecimal high = price(Field.HIGH);
        BigDecimal low = price(Field.LOW);
        Long trades = tradeCount();
        if (open == null && high == null && low == null && notional == null && trades == null) {
            return Tick.trade(time, 0, close, volume);
        }
        open = requireNonNullElse(open, close);
        var parts = new Tick.BarParts(
                open,
                requireNonNullElse(high, open.max(close)),
                requireNonNullElse(low, open.min(close)),
                notional,
                trades);
        RowParser.requireOrdered(parts, close);
        return Tick.bar(time, 0, close, volume, parts);
    }

    private @Nullable BigDecimal price(Field field) throws Rejection {
        return number(field, RejectReason.BAD_PRICE);
    }

    private @Nullable BigDecimal number(Field field, RejectReason reason) throws Rejection {
        Object value = fields.get(field);
        if (value instanceof String text) {
            if (text.indexOf(',') >= 0) {
                throw new Rejection(reason, "the " + field.key + " '" + Cells.shown(text) + "' has a comma");
            }
            return field == Field.VOLUME || field == Field.COUNT
                    ? NUMBERS.volume(field.key, text, ',')
                    : NUMBERS.price(field.key, text, ',');
        }
        return value instanceof BigDecimal number ? NumberStyle.limited(field.key, number, reason) : null;
    }

    private @Nullable BigDecimal notional() throws Rejection {
        Object value = fields.get(Field.NOTIONAL);
        return value == null ? null : NUMBERS.notional(value.toString(), ',');
    }

    private @Nullable Long tradeCount() throws Rejection {
        Object value = fields.get(Field.COUNT);
        return value == null ? null : RowParser.tradeCount(value.toString());
    }
}
