package io.tapeline.indicators.internal;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Bars of one size, with their indicators.
 *
 * <p>Bars are laid end to end from the start of the local day, and the last one ends with the day. A bar of {@code 1d}
 * is the whole day, however long that is.
 */
public record BarSeries(Duration size, Studies studies, ZoneId zone, Rounding rounding) implements Calculation<BarRow> {
    public BarSeries {
        Spans.require("a bar", size, Duration.ofSeconds(1), Duration.ofDays(1));
    }

    /** Whether no bar of that size would lie across two of these. */
    public boolean canBeMadeOf(Duration finer) {
        return finer.compareTo(Duration.ZERO) > 0
                && finer.compareTo(size) <= 0
                && (size.toNanos() == Nanos.PER_DAY || size.toNanos() % finer.toNanos() == 0);
    }

    @Override
    public Period periodAt(long time, Day day) {
        long length = size.toNanos();
        return length == Nanos.PER_DAY
                ? new Period(day.start(), day.end())
                : Period.onGrid(time, day.start(), length).within(day.start(), day.end());
    }

    @Override
    public boolean needsCandles() {
        return true;
    }

    @Override
    public boolean spansDays() {
        return !studies.indicators().isEmpty();
    }

    @Override
    public String slices() {
        return "bars of " + Spans.format(size) + " in " + zone.normalized();
    }

    @Override
    public List<String> columns() {
        return Stream.concat(BarRow.COLUMNS.stream(), studies.columns().stream())
                .toList();
    }

    @Override
    public Calculator<BarRow> start() {
        return new Building();
    }

    private final class Building implements Calculator<BarRow> {
        private final Studies.Tracker tracker = studies.start(rounding);
        private @Nullable Day day;
        private @Nullable Slice bar;
        private long barEnd;

        @Override
        public void add(Slice slice, Consumer<? super BarRow> rows) {
            advanceTo(slice.start(), rows);
            if (bar == null) {
                if (day == null || !day.contains(slice.start())) {
                    day = Day.containing(slice.start(), zone);
                }
                Period period = periodAt(slice.start(), day);
                bar = emptySlice(period);
                barEnd = period.end();
            }
            bar.add(slice);
        }

        @Override
        public void advanceTo(long time, Consumer<? super BarRow> rows) {
            if (bar != null && barEnd <= time) {
                rows.accept(close(bar));
                bar = null;
            }
        }

        private BarRow close(Slice complete) {
            Candle candle = complete.candle();
            Totals totals = complete.totals();
            var prices = new BarRow.Prices(candle.open(), candle.high(), candle.low(), candle.close());
            return new BarRow(
                    complete.start(),
                    prices,
                    totals.volume(),
                    totals.notional(),
                    totals.vwap(rounding),
                    candle.trades(),
                    tracker.next(prices.close(), totals.volume()));
        }

        @Override
        public long nextDue() {
            return bar == null ? Long.MAX_VALUE : barEnd;
        }

        @Override
        public void save(Packed.Writer out) {
            tracker.save(out);
            out.flag(bar != null);
            if (bar != null) {
                bar.write(out, 0);
                out.number(barEnd);
            }
        }

        @Override
        public void restore(Packed.Reader in) {
            tracker.restore(in);
            if (in.flag()) {
                bar = Slice.read(in, 0);
                barEnd = in.number();
            }
        }
    }
}
