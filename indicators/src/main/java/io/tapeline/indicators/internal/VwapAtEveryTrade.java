package io.tapeline.indicators.internal;

import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each day's VWAP so far, after every trade. Trades of one instant get a row each, in their order. */
public record VwapAtEveryTrade(ZoneId zone, Rounding rounding) implements Calculation<VwapRow> {
    @Override
    public Period periodAt(long time, Day day) {
        return new Period(time, time + 1);
    }

    /** A candle is what remembers a slice's place among the trades of its instant. */
    @Override
    public boolean needsCandles() {
        return true;
    }

    @Override
    public boolean keepsTicksApart() {
        return true;
    }

    @Override
    public String slices() {
        return "VWAP at every trade" + " in " + zone.normalized();
    }

    @Override
    public List<String> columns() {
        return VwapRow.COLUMNS;
    }

    @Override
    public Calculator<VwapRow> start() {
        return new Calculator<>() {
            private @Nullable Day day;
            private Totals totals = Totals.NONE;

            @Override
            public void add(Slice slice, Consumer<? super VwapRow> rows) {
                if (day == null || !day.contains(slice.start())) {
                    day = Day.containing(slice.start(), zone);
                    totals = Totals.NONE;
                }
                totals = totals.plus(slice.totals());
                VwapRow.emit(day, slice.start(), totals, rounding, rows);
            }

            @Override
            public void advanceTo(long time, Consumer<? super VwapRow> rows) {}

            @Override
            public long nextDue() {
                return Long.MAX_VALUE;
            }

            @Override
            public void save(Packed.Writer out) {
                Day.write(day, out);
                totals.write(out);
            }

            @Override
            public void restore(Packed.Reader in) {
                day = Day.read(in, zone);
                totals = Totals.read(in);
            }
        };
    }
}
