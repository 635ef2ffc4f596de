package io.tapeline.pipelines.internal.scan;

import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.layout.Columns;
import io.tapeline.pipelines.internal.layout.Field;
import io.tapeline.pipelines.internal.layout.FilePlan;
import io.tapeline.pipelines.internal.layout.LineChunks;
import io.tapeline.pipelines.internal.layout.ParsedLine;
import io.tapeline.pipelines.internal.layout.RowKind;
import io.tapeline.pipelines.internal.layout.RowParser;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads one range: trades go to the sink, lines that a correction may touch are set aside, and all are counted. */
final class RangeScanner {
    private static final int REJECTS_PER_TALLY = 200;
    private static final TickSink.Lane UNWANTED = (tick, day, currency) -> {};

    private final Scan scan;
    private final Range range;
    private final FilePlan plan;
    private final CorrectedIds corrected;
    private final Outputs outputs;
    private final FastScanner fast;
    private final @Nullable EuronextLine euronext;
    private final RowParser general;
    private final FieldCache<TickSink.Lane> lanes;
    private final int instrumentField;
    private final Tick tick = new Tick();
    private TickSink.@Nullable Lane onlyLane;
    private Tally tally;
    private Day day;
    private long rejects;
    private boolean stopped;

    /** Where a scanner's findings go. */
    record Outputs(TickSink ticks, Consumer<ParsedLine.Entry> setAside, Consumer<Tally> tallies) {}

    RangeScanner(Scan scan, Range range, CorrectedIds corrected, Outputs outputs) {
        this.scan = scan;
        this.range = range;
        this.corrected = corrected;
        this.outputs = outputs;
        plan = scan.files().get(range.file());
        fast = new FastScanner(plan);
        euronext = EuronextLine.forFile(plan);
        general = new RowParser(plan);
        lanes = new FieldCache<>(cell -> lane(scan, outputs, Cells.instrument(cell)));
        instrumentField = plan.shape().columns().of(Field.INSTRUMENT);
        day = new Day(LocalDate.EPOCH, plan.layout().zone(), 0, 0);
        tally = new Tally(Range.sequence(range.file(), range.start()));
        if (range.start() == plan.shape().preamble().bytes()) {
            tally.read = plan.shape().preamble().lines();
            tally.skipped = tally.read;
        }
    }

    private static TickSink.Lane lane(Scan scan, Outputs outputs, String instrument) {
        return scan.wants(instrument) ? outputs.ticks.lane(instrument) : UNWANTED;
    }

    /** Returns false if it gave up, because the range alone has more bad lines than the scan allows. */
    boolean run() {
        LineChunks.forEach(plan, range.start(), range.end(), this::scanChunk);
        outputs.tallies.accept(tally);
        return !stopped;
    }

    private boolean scanChunk(LineChunks chunk) {
        long firstSequence = Range.sequence(range.file(), chunk.offset());
        for (int at = takeKnown(chunk, chunk.start(), firstSequence); at < chunk.end() && !stopped; ) {
            tally.read++;
            int next = fast.fields().split(chunk.bytes(), at);
            if (next == FastFields.IRREGULAR || !takeFast(chunk.bytes(), at, firstSequence)) {
                next = chunk.afterLine(at);
                takeGeneral(chunk, at, next, firstSequence);
            }
            at = takeKnown(chunk, next, firstSequence);
        }
        tally.unterminated = chunk.endedWithoutNewline();
        return !stopped;
    }

    /** The hot loop: takes lines for as long as they need no splitting, and returns the start of the first that does. */
    private int takeKnown(LineChunks chunk, int from, long firstSequence) {
        byte[] bytes = chunk.bytes();
        int at = from;
        while (at < chunk.end()) {
            if (fast.skipsAtSight(bytes, at)) {
                at = chunk.afterLine(at);
                tally.skipped++;
            } else {
                TickSink.Lane lane = euronext == null ? null : euronext.read(bytes, at, tick);
                if (euronext == null || lane == null) {
                    break;
                }
                tick.sequence = firstSequence + at;
                use(lane, tick, "");
                at = euronext.nextLine();
            }
            tally.read++;
        }
        return at;
    }

    private boolean takeFast(byte[] bytes, int at, long firstSequence) {
        RowKind kind = fast.kind(bytes);
        if (kind == RowKind.SKIPPED) {
            tally.skipped++;
            return true;
        }
        if (kind != RowKind.TRADE || !fast.readTick(bytes, tick) || !fast.isUncorrected(bytes, corrected)) {
            return false;
        }
        TickSink.Lane lane =
                instrumentField == Columns.ABSENT ? onlyLane : fast.fields().lookUp(lanes, bytes, instrumentField);
        String currency = fast.currency(bytes);
        if (lane == null || currency == null) {
            return false;
        }
        if (euronext != null) {
            euronext.learn(bytes, at, fast.fields(), lane);
        }
        tick.sequence = firstSequence + at;
        use(lane, tick, currency);
        return true;
    }

    private void takeGeneral(LineChunks chunk, int at, int next, long firstSequence) {
        ParsedLine line = general.parse(chunk.text(at, next));
        if (line instanceof ParsedLine.Entry entry) {
            entry.tick().sequence = firstSequence + at;
            take(entry);
        } else if (line instanceof ParsedLine.Rejected rejected) {
            int textEnd = next - 2 >= at && chunk.bytes()[next - 2] == '\r' ? next - 2 : next - 1;
            tally.reject(rejected, Arrays.copyOfRange(chunk.bytes(), at, textEnd));
            stopped = ++rejects > scan.maxRejects();
            if (tally.rejects.size() == REJECTS_PER_TALLY) {
                outputs.tallies.accept(tally);
                tally = new Tally(firstSequence + next);
            }
        } else {
            tally.skipped++;
        }
    }

    private void take(ParsedLine.Entry entry) {
        TickSink.Lane lane = lane(scan, outputs, entry.instrument());
        onlyLane = lane;
        boolean isTrade = entry.kind() == RowKind.TRADE;
        if (isTrade && (corrected.isEmpty() || !corrected.mayHold(CorrectedIds.hash(entry.id())))) {
            use(lane, entry.tick(), entry.currency());
            return;
        }
        if (isTrade) {
            moveToDayOf(entry.tick().time);
        }
        if (lane == UNWANTED) {
            tally.skipped++;
        } else {
            outputs.setAside.accept(entry);
        }
    }

    private void use(TickSink.Lane lane, Tick trade, String currency) {
        moveToDayOf(trade.time);
        if (lane == UNWANTED) {
            tally.skipped++;
        } else {
            tally.used++;
            lane.accept(trade, day, currency);
        }
    }

    private void moveToDayOf(long time) {
        if (!day.contains(time)) {
            day = Day.containing(time, day.zone());
            tally.days.add(day.date());
        }
    }
}
