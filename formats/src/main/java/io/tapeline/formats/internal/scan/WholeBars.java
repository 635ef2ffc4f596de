package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.layout.BarSizes;
import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Spans;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.TickSink;
import io.tapeline.pipelines.BadInputException;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/** Refuses an input bar that lies across two output bars. Put in either, it would bring the other's trades with it. */
public final class WholeBars implements Serializable {
    private static final long serialVersionUID = 1;

    private final BarSeries[] outputs;

    /** In nanoseconds, by file. It is 0 where a bar cannot straddle, or where its size is unknown. */
    private final long[] sizes;

    private final boolean sizeIsStated;
    private final boolean labelledByEnd;

    public WholeBars(Scan scan, List<? extends Calculation<?>> calculations) {
        // A daily bar belongs to its date, whenever in the day it is stamped.
        sizes = scan.files().stream()
                .mapToLong(
                        plan -> plan.layout().barSize().map(Duration::toNanos).orElse(0L) % Nanos.PER_DAY)
                .toArray();
        boolean possible = LongStream.of(sizes).anyMatch(size -> size > 0);
        outputs = calculations.stream()
                .filter(calculation -> possible && calculation instanceof BarSeries)
                .toArray(BarSeries[]::new);
        sizeIsStated = scan.layout().barSize().isPresent();
        labelledByEnd = scan.layout().labelsBarsByEnd();
    }

    /** The same sink, but for throwing a {@link BadInputException} at such a bar. */
    public TickSink guard(TickSink sink) {
        if (outputs.length == 0) {
            return sink;
        }
        return new TickSink() {
            @Override
            public Series series(String instrument) {
                Series series = sink.series(instrument);
                return (tick, currency) -> {
                    if (tick.bar != null) {
                        check(instrument, tick.time, sizes[Range.fileOf(tick.sequence)]);
                    }
                    series.accept(tick, currency);
                };
            }

            @Override
            public void flush() {
                sink.flush();
            }
        };
    }

    private void check(String instrument, long start, long size) {
        for (BarSeries output : outputs) {
            Day day = Day.containing(start, output.zone());
            long end = output.periodAt(start, day).end();
            // Where a size does not divide the day, the day's last bar is a short one.
            if (start + size > end && (end < day.end() || start + BarSizes.commonDivisor(size, Nanos.PER_DAY) > end)) {
                throw new BadInputException("the " + Spans.format(Duration.ofNanos(size)) + " bar of "
                        + Cells.shown(instrument) + " at " + Text.time(start, output.zone())
                        + " would straddle two bars of " + Spans.format(output.size()) + ", which meet at "
                        + Text.time(end, output.zone()) + "; check --zone"
                        + (end < day.end() ? ", or ask for --bar 1d" : "")
                        + (labelledByEnd ? "" : ". If times are the bars' ends, set bar-label: end in a layout")
                        + (sizeIsStated ? "" : ". If the bars are shorter, and only sparse, say so with bar:"));
            }
        }
    }
}
