package io.tapeline.indicators.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * The exact sums of one instrument's ticks over a stretch of time that a calculation has no need to look inside.
 *
 * <p>Adding is commutative and associative, which is why no result depends on how the input was split or ordered.
 */
public final class Slice {
    /** By start. Slices of one instant that were kept apart follow the order of their ticks. */
    public static final Comparator<Slice> TIME_ORDER = Slice::compareTimes;

    private final long start;
    private final Amount prices = new Amount();
    private final Amount volume = new Amount();
    private final Amount notional = new Amount();
    private final @Nullable Candle candle;
    private long count;

    Slice(long start, boolean withCandle) {
        this.start = start;
        this.candle = withCandle ? new Candle() : null;
    }

    public long start() {
        return start;
    }

    /** The number of ticks. */
    public long count() {
        return count;
    }

    public void add(Tick tick) {
        addSums(tick);
        if (candle != null) {
            candle.add(tick);
        }
    }

    void addSums(long ticks, long priceSum, long volumeSum, long notionalSum, int priceScale, int volumeScale) {
        count += ticks;
        prices.add(priceSum, priceScale);
        volume.add(volumeSum, volumeScale);
        notional.add(notionalSum, priceScale + volumeScale);
    }

    /** Leaves the candle alone. */
    void addSums(Tick tick) {
        count++;
        prices.add(tick.price);
        volume.add(tick.volume);
        BigDecimal given = tick.bar == null ? null : tick.bar.notional();
        if (given == null) {
            notional.addProduct(tick.price, tick.volume);
        } else {
            notional.set(notional.value().add(given));
        }
    }

    public void add(Slice other) {
        count += other.count;
        prices.add(other.prices);
        volume.add(other.volume);
        notional.add(other.notional);
        if (candle != null) {
            candle.add(other.candle());
        }
    }

    Totals totals() {
        return new Totals(count, prices.value(), volume.value(), notional.value());
    }

    Candle candle() {
        return requireNonNull(candle, "this slice was summed without its open, high, low and close");
    }

    private int compareTimes(Slice other) {
        if (start != other.start || candle == null || other.candle == null) {
            return Long.compare(start, other.start);
        }
        int opening = candle.compareOpening(other.candle);
        return opening != 0 ? opening : volume.compare(other.volume);
    }

    void write(Packed.Writer out, long previousStart) {
        out.number(start - previousStart);
        out.number(candle == null ? count : ~count);
        prices.write(out);
        volume.write(out);
        notional.write(out);
        if (candle != null) {
            candle.write(out, start);
        }
    }

    static Slice read(Packed.Reader in, long previousStart) {
        long start = previousStart + in.number();
        long count = in.number();
        Slice slice = new Slice(start, count < 0);
        slice.count = count < 0 ? ~count : count;
        slice.prices.read(in);
        slice.volume.read(in);
        slice.notional.read(in);
        if (slice.candle != null) {
            slice.candle.read(in, start);
        }
        return slice;
    }
}
