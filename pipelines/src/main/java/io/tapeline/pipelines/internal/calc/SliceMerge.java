package io.tapeline.pipelines.internal.calc;

import io.tapeline.indicators.Calculation;
import io.tapeline.indicators.Calculator;
import io.tapeline.indicators.Row;
import io.tapeline.indicators.Slice;
import io.tapeline.indicators.Slices;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.Spool;
import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts one group's slices in time order, from the sorted runs that any number of {@link SliceTable}s emitted.
 *
 * <p>A run is opened only when the merge reaches its first slice, so memory follows how many runs overlap in time, and
 * not how long the history is.
 */
public final class SliceMerge implements Closeable {
    private final Spool spool;
    private final Iterator<Block> unopened;
    private final PriorityQueue<Head> open = new PriorityQueue<>(Comparator.comparing(Head::slice, Slice.TIME_ORDER));
    private final String instrument;
    private @Nullable Block waiting;
    private @Nullable SliceRun lastWithCurrency;

    private record Head(Slice slice, Iterator<Slice> rest) {}

    /** The group has at least one block. */
    public SliceMerge(Iterable<Block> group) throws IOException {
        spool = new Spool();
        try {
            spool.addAll(group);
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
        unopened = spool.sorted();
        waiting = unopened.next();
        instrument = SliceRun.unpack(waiting).instrument();
    }

    public String instrument() {
        return instrument;
    }

    /** Runs a calculation over the group. A merge can be used once. */
    public <R extends Row> void calculate(Calculation<R> calculation, Consumer<? super R> rows) {
        Calculator<R> calculator = calculation.start();
        forEach(calculation.spansDays(), slice -> calculator.add(slice, rows));
        calculator.finish(rows);
    }

    /**
     * Gives every slice, in time order. Several may share a start.
     *
     * @param spansDays whether days will be mixed, so that the currency may not change even between them
     */
    public void forEach(boolean spansDays, Consumer<Slice> slices) {
        while (waiting != null || !open.isEmpty()) {
            if (waiting != null
                    && (open.isEmpty()
                            || waiting.getOrder() <= open.element().slice.start())) {
                SliceRun run = SliceRun.unpack(waiting);
                requireOneCurrency(run, spansDays);
                offerNext(Slices.unpack(run.slices()));
                waiting = unopened.hasNext() ? unopened.next() : null;
            } else {
                Head head = open.remove();
                slices.accept(head.slice);
                offerNext(head.rest);
            }
        }
    }

    private void offerNext(Iterator<Slice> run) {
        if (run.hasNext()) {
            open.add(new Head(run.next(), run));
        }
    }

    private void requireOneCurrency(SliceRun run, boolean spansDays) {
        if (run.currency().isEmpty()) {
            return;
        }
        SliceRun last = lastWithCurrency;
        lastWithCurrency = run;
        if (last == null || last.currency().equals(run.currency())) {
            return;
        }
        boolean sameDay = last.date().equals(run.date());
        if (sameDay || spansDays) {
            var both = new TreeSet<>(List.of(Cells.shown(last.currency()), Cells.shown(run.currency())));
            throw new BadInputException(Cells.shown(instrument) + " is traded in both " + String.join(" and ", both)
                    + (sameDay ? " on " : " between " + last.date() + " and ") + run.date()
                    + ", and two currencies are never averaged; choose one in the layout, as in keep: {currency: "
                    + both.first() + "}");
        }
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
