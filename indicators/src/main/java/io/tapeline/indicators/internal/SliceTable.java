package io.tapeline.indicators.internal;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sums ticks into slices as they are read, and emits the slices packed and sorted, a run for each instrument and day.
 *
 * <p>This is why a shuffle carries sums and not trades, and why a busy instrument weighs no more than a quiet one.
 */
public final class SliceTable implements TickSink {
    /** Bounds a worker's memory to some tens of megabytes, however fine the slices are. */
    private static final int MAX_SLICES = 1 << 16;

    /** Bounds what a merge holds of each run. */
    private static final int SLICES_PER_RUN = 1024;

    /** Lines are mostly in time order, so a late one's slice is near the end. If not, emitting joins the two. */
    private static final int LOOK_BACK = 4;

    private final Slicing slicing;
    private final boolean keepsTicksApart;
    private final boolean needsCandles;
    private final Consumer<SliceRun> full;
    private final Map<String, Cursor> cursors = new HashMap<>();
    private final Map<RunKey, List<Slice>> runs = new HashMap<>();
    private int sliceCount;
    private TradingDay day;

    private record RunKey(String instrument, LocalDate date, String currency) {}

    public SliceTable(Slicing slicing, Consumer<SliceRun> full) {
        this.slicing = slicing;
        this.keepsTicksApart = slicing.keepsTicksApart();
        this.needsCandles = slicing.needsCandles();
        this.full = full;
        day = slicing.market().day(LocalDate.EPOCH);
    }

    @Override
    public Series series(String instrument) {
        return cursors.computeIfAbsent(instrument, Cursor::new);
    }

    @Override
    public void flush() {
        runs.keySet().forEach(key -> requireNonNull(cursors.get(key.instrument)).forget());
        runs.forEach((key, slices) -> emit(key, joined(slices)));
        runs.clear();
        sliceCount = 0;
    }

    private List<Slice> joined(List<Slice> slices) {
        slices.sort(Slice.TIME_ORDER);
        List<Slice> joined = new ArrayList<>(slices.size());
        for (Slice slice : slices) {
            Slice last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (last != null && last.start() == slice.start() && !keepsTicksApart) {
                last.add(slice);
            } else {
                joined.add(slice);
            }
        }
        return joined;
    }

    private void emit(RunKey run, List<Slice> slices) {

        for (int from = 0; from < slices.size(); from += SLICES_PER_RUN) {
            byte[] packed = Slices.pack(slices.subList(from, Math.min(slices.size(), from + SLICES_PER_RUN)));
            full.accept(new SliceRun(
                    run.instrument, run.date, run.currency, slices.get(from).start(), packed));
        }
    }

    /** One instrument's current slice, which nearly every tick falls in. */
    private final class Cursor extends PlainCandle implements Series {
        private final String instrument;
        private final Slicing own;
        private String currency = "";
        private long dayStart;
        private @Nullable List<Slice> run;
        private @Nullable Slice slice;
        private long start;
        private long end;

        Cursor(String instrument) {
            this.instrument = instrument;
            own = slicing.forInstrument(instrument);
        }

        @Override
        public void accept(Tick tick, String tickCurrency) {
            boolean fits = tick.time >= start && tick.time < end && tickCurrency.equals(currency);
            Slice current = fits && slice != null ? slice : moveTo(tick.time, tickCurrency);
            add(tick, current);
            if (needsCandles) {
                addPrice(tick, current);
            }
        }

        private Slice moveTo(long time, String tickCurrency) {
            leaveSlice();
            day = day.orContaining(time);
            if (sliceCount >= MAX_SLICES) {
                flush();
            }
            if (run == null || day.start() != dayStart || !tickCurrency.equals(currency)) {
                run = runs.computeIfAbsent(new RunKey(instrument, day.date(), tickCurrency), key -> new ArrayList<>());
                dayStart = day.start();
                currency = tickCurrency;
            }
            Period period = own.periodAt(time, day);
            start = period.start();
            end = keepsTicksApart ? start : period.end();
            slice = sliceFor(period, run);
            return slice;
        }

        private Slice sliceFor(Period period, List<Slice> slices) {
            int oldest = keepsTicksApart ? slices.size() : Math.max(0, slices.size() - LOOK_BACK);
            for (int index = slices.size() - 1; index >= oldest; index--) {
                if (slices.get(index).start() == period.start()) {
                    return slices.get(index);
                }
            }
            Slice fresh = new Slice(period.start(), needsCandles);
            slices.add(fresh);
            sliceCount++;
            return fresh;
        }

        private void leaveSlice() {
            if (slice != null) {
                drainInto(slice);
                drainPrices(slice);
            }
        }

        void forget() {
            leaveSlice();
            run = null;
            slice = null;
        }
    }
}
