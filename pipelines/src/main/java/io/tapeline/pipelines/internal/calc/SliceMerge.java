package io.tapeline.pipelines.internal.calc;

import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Calculator;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.Slice;
import io.tapeline.indicators.internal.Slices;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.RunMerge;
import io.tapeline.pipelines.internal.Spool;
import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts one group's slices in time order, from the sorted runs that any number of {@link SliceTable}s emitted. */
public final class SliceMerge implements Closeable {
    private final Spool spool;
    private final String instrument;

    private @Nullable SliceRun lastWithCurrency;

    /** The group has at least one block. */
    public SliceMerge(Iterable<Block> group) throws IOException {
        spool = new Spool();
        try {
            spool.addAll(group);
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
        instrument = SliceRun.unpack(spool.sorted().next()).instrument();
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
        var merge = new RunMerge<>(spool.sorted(), block -> open(block, spansDays), Slice.TIME_ORDER, Slice::start);
        for (Slice slice = merge.next(); slice != null; slice = merge.next()) {
            slices.accept(slice);
        }
    }

    private Iterator<Slice> open(Block block, boolean spansDays) {
        SliceRun run = SliceRun.unpack(block);
        requireOneCurrency(run, spansDays);
        return Slices.unpack(run.slices());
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
