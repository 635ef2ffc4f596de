package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.layout.Field;
import io.tapeline.formats.internal.layout.FileLines;
import io.tapeline.formats.internal.layout.FilePlan;
import io.tapeline.formats.internal.layout.ParsedLine;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.RunningVwap;
import io.tapeline.indicators.internal.Spans;
import io.tapeline.pipelines.BadInputException;
import java.math.BigInteger;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Refuses files that can be read, but that lack what a calculation needs. Its rows would look right, and be wrong. */
public final class Suitability {
    private static final int MAX_LINES_SAMPLED = 200_000;

    private final BarSeries wanted;
    private final Map<String, Long> lastTimes = new HashMap<>();
    private long spacing;
    private int sampled;

    private Suitability(BarSeries wanted) {
        this.wanted = wanted;
    }

    public static void check(Scan scan, Calculation<?> calculation) {
        for (FilePlan plan : scan.files()) {
            boolean hasRecords = plan.shape().preamble().bytes() < plan.file().size();
            if (calculation instanceof RunningVwap
                    && hasRecords
                    && !plan.shape().columns().has(Field.VOLUME)) {
                throw lacking(plan, "no volume column, and so no VWAP; name one with volume: in a layout");
            }
            boolean withinDays = calculation instanceof RunningVwap
                    || (calculation instanceof BarSeries bars && bars.size().compareTo(Duration.ofDays(1)) < 0);
            if (withinDays && plan.shape().datesOnly()) {
                throw lacking(
                        plan,
                        "dates but no times of day, so it gives only bars of 1d and averages;"
                                + " if it has a time column, name that with time: in a layout");
            }
        }
        if (calculation instanceof BarSeries bars && scan.layout().holdsBars()) {
            new Suitability(bars).requireMultipleOfInputBars(scan);
        }
    }

    private static BadInputException lacking(FilePlan plan, String what) {
        return new BadInputException(plan.file().path() + " has " + what);
    }

    /** Unless the layout says, the input's bars are as long as the greatest common divisor of the gaps between them. */
    private void requireMultipleOfInputBars(Scan scan) {
        Optional<Duration> stated = scan.layout().barSize();
        spacing = stated.map(Duration::toNanos).orElse(0L);
        for (FilePlan plan : scan.files()) {
            if (stated.isEmpty() && !isSettled()) {
                FileLines.forEach(
                        plan, line -> sample(line.parsed(), scan.layout().zone()));
            }
        }
        if (spacing != 0 && !divides()) {
            String input = Spans.format(Duration.ofNanos(spacing));
            throw new BadInputException("the input's bars are " + input + " long, so --bar must be " + input
                    + ", a multiple of it, or 1d; not " + Spans.format(wanted.size())
                    + (stated.isEmpty() ? ". If they are shorter, and only sparse, say so with bar: in a layout" : ""));
        }
    }

    private boolean sample(ParsedLine line, ZoneId zone) {
        if (line instanceof ParsedLine.Entry entry) {
            // By the clock on the wall, so that daily bars are a day apart even when the clocks change.
            long time = entry.tick().time;
            long local = time + zone.getRules().getOffset(Nanos.toInstant(time)).getTotalSeconds() * Nanos.PER_SECOND;
            Long last = lastTimes.put(entry.instrument(), local);
            if (last != null) {
                spacing = BigInteger.valueOf(local - last)
                        .gcd(BigInteger.valueOf(spacing))
                        .longValue();
            }
        }
        sampled++;
        return !isSettled();
    }

    private boolean isSettled() {
        return divides() || sampled >= MAX_LINES_SAMPLED;
    }

    private boolean divides() {
        return wanted.size().toNanos() == Nanos.PER_DAY || wanted.canBeMadeOf(Duration.ofNanos(spacing));
    }
}
