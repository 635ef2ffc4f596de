package io.tapeline.indicators.internal;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sums of a day's trades up to a time, that time included. */
public record VwapRow(LocalDate date, long time, BigDecimal vwap, BigDecimal volume, BigDecimal notional, long count)
        implements Row {
    static final List<String> COLUMNS = List.of("vwap", "volume", "notional", "count");

    /** No volume yet means no row. */
    static void emit(Day day, long time, Totals totals, Rounding rounding, Consumer<? super VwapRow> rows) {
        BigDecimal vwap = totals.vwap(rounding);
        if (vwap != null) {
            rows.accept(new VwapRow(day.date(), time, vwap, totals.volume(), totals.notional(), totals.count()));
        }
    }

    @Override
    public List<@Nullable Object> values() {
        return Arrays.asList(vwap, volume, notional, count);
    }
}
