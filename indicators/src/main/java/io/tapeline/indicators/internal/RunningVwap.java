package io.tapeline.indicators.internal;

import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each day's VWAP so far, at every cut-off from the instrument's first volume to the end of the day. */
public record RunningVwap(Cutoffs cutoffs, ZoneId zone, Rounding rounding) implements Calculation<VwapRow> {
    @Override
    public Period periodAt(long time, Day day) {
        return cutoffs.upTo(time, day);
    }

    @Override
    public String slices() {
        return "VWAP " + cutoffs + " in " + zone.normalized();
    }

    @Override
    public List<String> columns() {
        return VwapRow.COLUMNS;
    }

    @Override
    public Calculator<VwapRow> start() {
        return new Running();
    }

    private final class Running implements Calculator<VwapRow> {
        private @Nullable Day day;
        private Totals totals = Totals.NONE;
        private long nextCutoff;

        @Override
        public void add(Slice slice, Consumer<? super VwapRow> rows) {
            advanceTo(slice.start(), rows);
            if (day == null || !day.contains(slice.start())) {
                day = Day.containing(slice.start(), zone);
                totals = Totals.NONE;
                nextCutoff = cutoffs.next(slice.start(), day);
            }
            totals = totals.plus(slice.totals());
        }

        @Override
        public void advanceTo(long time, Consumer<? super VwapRow> rows) {
            while (day != null && nextCutoff < Math.min(time, day.end())) {
                VwapRow.emit(day, nextCutoff, totals, rounding, rows);
                nextCutoff = cutoffs.next(nextCutoff + 1, day);
            }
        }

        @Override
        public long nextDue() {
            return day != null && nextCutoff < day.end() ? nextCutoff + 1 : Long.MAX_VALUE;
        }

        @Override
        public void save(Packed.Writer out) {
            Day.write(day, out);
            totals.write(out);
            out.number(nextCutoff);
        }

        @Override
        public void restore(Packed.Reader in) {
            day = Day.read(in, zone);
            totals = Totals.read(in);
            nextCutoff = in.number();
        }
    }
}
