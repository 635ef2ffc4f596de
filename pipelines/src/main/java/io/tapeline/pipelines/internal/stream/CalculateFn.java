package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNull;

import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.formats.internal.output.Results;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.TradeFilter;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.apache.beam.sdk.state.StateSpec;
import org.apache.beam.sdk.state.StateSpecs;
import org.apache.beam.sdk.state.TimeDomain;
import org.apache.beam.sdk.state.Timer;
import org.apache.beam.sdk.state.TimerSpec;
import org.apache.beam.sdk.state.TimerSpecs;
import org.apache.beam.sdk.state.ValueState;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Runs each instrument's {@link Timeline}. The watermark is the wall clock with the backlog taken off, so an event-time
 * timer fires only when it is certain that the instrument was quiet until then.
 *
 * <p>The ids of its state and its timer are part of the state's format.
 */
final class CalculateFn<R extends Row, A extends SpecificRecord>
        extends DoFn<KV<String, byte[]>, ProducerRecord<byte[], byte[]>> {
    private static final long serialVersionUID = 1;
    private static final String STATE = "instrument";
    private static final String ALARM = "idle";

    @StateId(STATE)
    @SuppressWarnings("UnusedVariable") // Beam reads it by reflection.
    private final StateSpec<ValueState<InstrumentState>> stateSpec = StateSpecs.value(new InstrumentState.StateCoder());

    @TimerId(ALARM)
    @SuppressWarnings("UnusedVariable")
    private final TimerSpec alarmSpec = TimerSpecs.timer(TimeDomain.EVENT_TIME);

    private final Results<R, A> results;
    private final Timing timing;
    private final Route route;
    private final Past past;
    private final String run;

    private transient @Nullable Worker<R, A> worker;

    /** What an earlier start of the job may have sent since the checkpoint that this one begins with. */
    enum Past {
        /** There are no checkpoints. */
        NOTHING,
        /** Rows that the idle clock had passed. */
        IDLE_ROWS,
        /** Every remaining row, at the end of a run that read to the end. */
        ALL_ROWS
    }

    private record Worker<R extends Row, A extends SpecificRecord>(
            Quotes quotes, TradeFilter.Cursor filter, Messages<R, A> messages, long attempt) {}

    CalculateFn(Results<R, A> results, Timing timing, Route route, Past past, String run) {
        this.results = results;
        this.timing = timing;
        this.route = route;
        this.past = past;
        this.run = run;
    }

    private Worker<R, A> worker() {
        if (worker == null) {
            worker = new Worker<>(
                    new Quotes(results.calculation().zone()),
                    results.calculation().filter().cursor(),
                    new Messages<>(results, route),
                    ThreadLocalRandom.current().nextLong());
        }
        return worker;
    }

    @ProcessElement
    public void process(
            ProcessContext context, @StateId(STATE) ValueState<InstrumentState> kept, @TimerId(ALARM) Timer alarm) {
        takeAll(context.element(), context.timestamp().getMillis(), kept, alarm, context::output);
    }

    void takeAll(
            KV<String, byte[]> records,
            long arrival,
            ValueState<InstrumentState> kept,
            Timer alarm,
            Consumer<ProducerRecord<byte[], byte[]>> messages) {
        InstrumentState known = kept.read();
        InstrumentState state = Objects.requireNonNullElseGet(known, InstrumentState::new);
        Timeline<R> timeline = state.timeline(results, records.getKey(), timing);
        if (past != Past.NOTHING && state.attempt != worker().attempt) {
            timeline.suspectForgottenRows(past == Past.ALL_ROWS ? Long.MAX_VALUE : arrival);
            state.attempt = worker().attempt;
        }
        Outlet outlet = new Outlet(records.getKey(), messages);
        boolean changed = false;
        for (Received record : Received.unpack(records.getValue())) {
            changed |= take(record, arrival, timeline, outlet);
        }
        outlet.count();
        // Moving a timer is dear. One that rings too soon sets itself again.
        if (changed && timeline.idleAt() < state.alarm) {
            set(alarm, state, timeline.idleAt());
        }
        // State is kept for ever, so a feed of bad records under ever new keys must not make any.
        if (changed || known != null) {
            kept.write(state);
        }
    }

    private boolean take(Received record, long arrival, Timeline<R> timeline, Outlet outlet) {
        try {
            if (outlet.instrument.equals(SortParcelFn.NO_INSTRUMENT)) {
                record.instrument();
            }
            Quote quote =
                    worker().quotes.read(requireNonNull(record.value()), record.offset(), record.wallClock(arrival));
            if (worker().filter.exclusion(quote.tick()) != null) {
                Meters.add(run, Meters.Count.SKIPPED, 1);
                return false;
            }
            if (!timeline.isLate(quote.tick())) {
                timeline.add(quote, arrival, outlet);
                return true;
            }
            outlet.messages.accept(worker().messages.late(outlet.instrument, record));
            Meters.add(run, Meters.Count.LATE, 1);
        } catch (Rejection why) {
            outlet.messages.accept(worker().messages.reject(record, why));
            Meters.add(run, Meters.Count.REJECTED, 1);
        }
        return false;
    }

    @OnTimer(ALARM)
    public void onAlarm(
            OnTimerContext context,
            @Key String instrument,
            @StateId(STATE) ValueState<InstrumentState> kept,
            @TimerId(ALARM) Timer alarm) {
        InstrumentState state = requireNonNull(kept.read());
        Outlet outlet = new Outlet(instrument, context::output);
        long now = context.fireTimestamp().getMillis();
        set(alarm, state, state.timeline(results, instrument, timing).runClock(now, outlet));
        outlet.count();
        kept.write(state);
    }

    private static void set(Timer alarm, InstrumentState state, long time) {
        state.alarm = time;
        if (time != Timeline.NO_ALARM) {
            alarm.set(Instant.ofEpochMilli(time));
        }
    }

    private final class Outlet implements SentRows.Outlet<R> {
        private final String instrument;
        private final Consumer<ProducerRecord<byte[], byte[]>> messages;
        private long rows;

        Outlet(String instrument, Consumer<ProducerRecord<byte[], byte[]>> messages) {
            this.instrument = instrument;
            this.messages = messages;
        }

        @Override
        public void send(R row, long revision) {
            messages.accept(worker().messages.row(instrument, row, revision));
            rows++;
        }

        void count() {
            Meters.add(run, Meters.Count.ROWS_OUT, rows);
        }
    }
}
