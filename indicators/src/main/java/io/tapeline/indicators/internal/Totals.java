package io.tapeline.indicators.internal;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Exact sums over some ticks: their number, their prices, their volumes, and price times volume. */
record Totals(long count, BigDecimal prices, BigDecimal volume, BigDecimal notional) {
    static final Totals NONE = new Totals(0, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

    Totals plus(Totals other) {
        return new Totals(
                count + other.count, prices.add(other.prices), volume.add(other.volume), notional.add(other.notional));
    }

    Totals minus(Totals other) {
        return new Totals(
                count - other.count,
                prices.subtract(other.prices),
                volume.subtract(other.volume),
                notional.subtract(other.notional));
    }

    /** Null when there is no volume. */
    @Nullable
    BigDecimal vwap(Rounding rounding) {
        return volume.signum() == 0 ? null : rounding.divide(notional, volume);
    }

    void write(Packed.Writer out) {
        out.number(count);
        out.decimal(prices);
        out.decimal(volume);
        out.decimal(notional);
    }

    static Totals read(Packed.Reader in) {
        return new Totals(in.number(), in.decimal(), in.decimal(), in.decimal());
    }
}
