package io.tapeline.indicators.internal;

import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The first, highest, lowest and last price of some ticks, whatever order they are added in. */
final class Candle {
    static final long UNKNOWN_TRADES = -1;

    private final End open = new End();
    private final End close = new End();
    private final Amount high = new Amount();
    private final Amount low = new Amount();
    private boolean empty = true;
    private long trades;

    /** The price at one end of the period, and the place of its tick in the order of all ticks. */
    private static final class End {
        final Amount price = new Amount();
        long time;
        long sequence;

        /** Price breaks a tie, so that even ticks with no sequence give one answer in any order. */
        int compare(long otherTime, long otherSequence, Amount otherPrice) {
            if (time != otherTime) {
                return Long.compare(time, otherTime);
            }
            return sequence != otherSequence ? Long.compare(sequence, otherSequence) : price.compare(otherPrice);
        }

        void set(long newTime, long newSequence, Amount newPrice) {
            time = newTime;
            sequence = newSequence;
            price.set(newPrice);
        }
    }

    void add(Tick tick) {
        Tick.BarParts bar = tick.bar;
        if (bar == null) {
            offerOpen(tick.time, tick.sequence, tick.price);
            offerClose(tick.time, tick.sequence, tick.price);
            widen(tick.price, tick.price, 1);
        } else {
            offerOpen(tick.time, tick.sequence, amount(bar.open()));
            offerClose(tick.time, tick.sequence, tick.price);
            widen(amount(bar.high()), amount(bar.low()), Objects.requireNonNullElse(bar.trades(), UNKNOWN_TRADES));
        }
    }

    void add(Candle other) {
        offerOpen(other.open.time, other.open.sequence, other.open.price);
        offerClose(other.close.time, other.close.sequence, other.close.price);
        widen(other.high, other.low, other.trades);
    }

    private void offerOpen(long time, long sequence, Amount price) {
        if (empty || open.compare(time, sequence, price) > 0) {
            open.set(time, sequence, price);
        }
    }

    private void offerClose(long time, long sequence, Amount price) {
        if (empty || close.compare(time, sequence, price) < 0) {
            close.set(time, sequence, price);
        }
    }

    private void widen(Amount otherHigh, Amount otherLow, long otherTrades) {
        if (empty || high.compare(otherHigh) < 0) {
            high.set(otherHigh);
        }
        if (empty || low.compare(otherLow) > 0) {
            low.set(otherLow);
        }
        trades = trades == UNKNOWN_TRADES || otherTrades == UNKNOWN_TRADES ? UNKNOWN_TRADES : trades + otherTrades;
        empty = false;
    }

    private static Amount amount(BigDecimal value) {
        Amount amount = new Amount();
        amount.set(value);
        return amount;
    }

    BigDecimal open() {
        return open.price.value();
    }

    BigDecimal high() {
        return high.value();
    }

    BigDecimal low() {
        return low.value();
    }

    BigDecimal close() {
        return close.price.value();
    }

    @Nullable
    Long trades() {
        return trades == UNKNOWN_TRADES ? null : trades;
    }

    int compareOpening(Candle other) {
        return open.compare(other.open.time, other.open.sequence, other.open.price);
    }

    void write(Packed.Writer out, long start) {
        out.number(open.time - start);
        out.number(close.time - open.time);
        out.number(open.sequence);
        out.number(close.sequence - open.sequence);
        out.number(trades);
        open.price.write(out);
        high.write(out);
        low.write(out);
        close.price.write(out);
    }

    void read(Packed.Reader in, long start) {
        open.time = start + in.number();
        close.time = open.time + in.number();
        open.sequence = in.number();
        close.sequence = open.sequence + in.number();
        trades = in.number();
        open.price.read(in);
        high.read(in);
        low.read(in);
        close.price.read(in);
        empty = false;
    }
}
