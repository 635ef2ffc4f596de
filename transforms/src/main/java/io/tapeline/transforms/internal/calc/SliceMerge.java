package io.tapeline.transforms.internal.calc;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.indicators.internal.Actions;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Calculator;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.RunMerge;
import io.tapeline.indicators.internal.Slice;
import io.tapeline.indicators.internal.SliceRun;
import io.tapeline.indicators.internal.Slices;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.transforms.internal.Spool;
import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts one instrument's slices in time order, from the sorted runs that any number of workers summed. */
public final class SliceMerge implements Closeable {
    private final Spool<Label> spool = new Spool<>();
    private final String instrument;
    private @Nullable Label lastWithCurrency;

    private record Label(long start, LocalDate date, String currency) {}

    public SliceMerge(String instrument) {
        this.instrument = instrument;
    }

    public void add(SliceRun run) throws IOException {
        spool.add(new Label(run.start(), run.date(), run.currency()), run.slices());
    }

    public String instrument() {
        return instrument;
    }

    /** That of the newest slices that have been given, or empty if none had one. */
    public String currency() {
        return lastWithCurrency == null ? "" : lastWithCurrency.currency();
    }

    /** Gives every slice of one day, in time order, and returns their currency. */
    public String forEachOfDay(Consumer<Slice> slices) {
        forEach(false, slices);
        return currency();
    }

    /** Runs a calculation over the group. A merge can be used once. */
    public <R extends Row> void calculate(Calculation<R> calculation, Actions actions, Consumer<? super R> rows) {
        Calculator<R> calculator = calculation.start(actions.splitsOf(instrument, calculation.market()));
        forEach(calculation.spansDays(), slice -> calculator.add(slice, rows));
        calculator.finish(rows);
    }

    /**
     * Gives every slice, in time order. Several may share a start.
     *
     * @param spansDays whether days will be mixed, so that the currency may not change even between them
     */
    public void forEach(boolean spansDays, Consumer<Slice> slices) {
        var merge = new RunMerge<>(
                spool.sorted(Comparator.comparingLong(Label::start), (run, packed) -> open(run, packed, spansDays)),
                Slice.TIME_ORDER,
                Slice::start);
        for (Slice slice = merge.next(); slice != null; slice = merge.next()) {
            slices.accept(slice);
        }
    }

    private Iterator<Slice> open(Label run, byte[] slices, boolean spansDays) {
        requireOneCurrency(run, spansDays);
        return Slices.unpack(slices);
    }

    private void requireOneCurrency(Label run, boolean spansDays) {
        if (run.currency().isEmpty()) {
            return;
        }
        Label last = lastWithCurrency;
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
