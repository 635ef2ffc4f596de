package io.tapeline.pipelines.internal.stream;

import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Calculator;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.Period;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.Slice;
import io.tapeline.indicators.internal.Slices;
import io.tapeline.indicators.internal.Splits;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.indicators.internal.TradingDay;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One instrument's calculation as its records arrive. It knows nothing of Beam or Kafka.
 *
 * <p>Slices wait until no record within the grace can come before them, and only then reach the calculator, which so
 * sees what a batch run would show it. While the instrument is idle, rows come from a copy that runs ahead. A new
 * record discards that copy, and {@link SentRows} turns whatever comes out differently into revisions.
 *
 * <p>The market's times are in nanoseconds, and the wall clock's in milliseconds.
 */
final class Timeline<R extends Row> {
    /** In place of a time on the wall clock: no row is owed. */
    static final long NO_ALARM = Long.MAX_VALUE;

    private static final long NO_RECORD = Long.MIN_VALUE;
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final Calculation<R> calculation;
    private final Splits splits;
    private final long graceNanos;
    private final long idleMillis;
    private final Calculator<R> settled;
    private final NavigableMap<Long, Slice> waiting = new TreeMap<>();
    private final SentRows sent;
    private final Currencies currencies;
    private long newest = NO_RECORD;
    private long lastArrival;

    /** How far the idle clock has ever got. What it sent once is revised without waiting for it again. */
    private long reached = NO_RECORD;

    // These two are not saved, and are made again when needed.
    private @Nullable Calculator<R> ahead;
    private @Nullable TradingDay day;

    Timeline(Calculation<R> calculation, Splits splits, Timing timing) {
        this.splits = splits;
        this.calculation = calculation;
        graceNanos = timing.grace().toNanos();
        idleMillis = timing.idle().toMillis();
        settled = calculation.start(splits);
        sent = new SentRows(calculation.market());
        currencies = new Currencies(calculation.spansDays());
    }

    boolean isLate(Tick tick) {
        return newest != NO_RECORD && tick.time < newest - graceNanos;
    }

    /** Takes a record that is not late, and sends the rows that its instrument has now moved past. */
    void add(Quote quote, long arrival, SentRows.Outlet<R> outlet) throws Rejection {
        Tick tick = quote.tick();
        TradingDay tickDay = dayOf(tick.time);
        currencies.admit(quote.currency(), tickDay);
        Period period = calculation.periodAt(tick.time, tickDay);
        waiting.computeIfAbsent(period.start(), start -> calculation.emptySlice(period))
                .add(tick);
        ahead = null;
        lastArrival = Math.max(lastArrival, arrival);
        if (tick.time > newest) {
            newest = tick.time;
            settleBefore(newest - graceNanos, row -> sent.sendFinal(row, outlet));
        }
    }

    private void settleBefore(long horizon, Consumer<R> rows) {
        TradingDay oldestOpen = dayOf(horizon);
        currencies.forgetBefore(oldestOpen);
        long start = calculation.periodAt(horizon, oldestOpen).start();
        while (waiting.firstKey() < start) {
            settled.add(waiting.pollFirstEntry().getValue(), rows);
        }
        settled.advanceTo(start, rows);
    }

    private TradingDay dayOf(long time) {
        if (day == null || !day.contains(time)) {
            day = calculation.market().dayOf(time);
        }
        return day;
    }

    /** When the instrument turns idle, if no record comes first. */
    long idleAt() {
        return lastArrival + idleMillis;
    }

    /**
     * Sends the rows that the idle clock has passed, and returns when to call again.
     *
     * @param now a moment up to which it is known that no other record came
     */
    long runClock(long now, SentRows.Outlet<R> outlet) {
        if (now < idleAt()) {
            return idleAt();
        }
        Consumer<R> rows = row -> sent.sendEarly(row, outlet);
        if (ahead == null) {
            ahead = copy(rows);
        }
        advance(ahead, clockAt(now), rows);
        long due = ahead.nextDue();
        return due == Long.MAX_VALUE ? NO_ALARM : lastArrival - Math.floorDiv(newest - due, NANOS_PER_MILLI);
    }

    /**
     * Allows for the rows that a run which crashed may have sent from this very state, so that their revisions are not
     * used again for other values. It comes before the first record after a restore.
     *
     * @param now the wall clock, or {@link Long#MAX_VALUE} if that run may have sent every remaining row
     */
    void suspectForgottenRows(long now) {
        if (newest != NO_RECORD) {
            copy(sent::suspect).advanceTo(clockAt(now), sent::suspect);
        }
    }

    private long clockAt(long now) {
        long quiet = TimeUnit.MILLISECONDS.toNanos(Math.max(0, now - lastArrival));
        return Math.max(reached, quiet > Long.MAX_VALUE - Math.max(0, newest) ? Long.MAX_VALUE : newest + quiet);
    }

    private void advance(Calculator<R> calculator, long clock, Consumer<R> rows) {
        for (long due = calculator.nextDue(); due != Long.MAX_VALUE && due <= clock; due = calculator.nextDue()) {
            calculator.advanceTo(due, rows);
            reached = Math.max(reached, due);
        }
    }

    /** A calculator that has also seen the slices that wait. */
    private Calculator<R> copy(Consumer<R> rows) {
        Packed.Writer saved = new Packed.Writer();
        settled.save(saved);
        Calculator<R> copy = calculation.start(splits);
        copy.restore(new Packed.Reader(saved.toArray()));
        waiting.values().forEach(slice -> copy.add(slice, rows));
        return copy;
    }

    /** Changes nothing, because Flink calls it from another thread. */
    void save(Packed.Writer out) {
        out.number(newest);
        out.number(lastArrival);
        out.number(reached);
        currencies.save(out);
        out.bytes(Slices.pack(waiting.values()));
        sent.save(out);
        settled.save(out);
    }

    void restore(Packed.Reader in) {
        newest = in.number();
        lastArrival = in.number();
        reached = in.number();
        currencies.restore(in);
        Slices.unpack(in.bytes()).forEachRemaining(slice -> waiting.put(slice.start(), slice));
        sent.restore(in);
        settled.restore(in);
    }
}
