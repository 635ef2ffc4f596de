package io.tapeline.server.internal.cube;

import static java.util.Objects.requireNonNull;

import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.IndicatorSpec;
import io.tapeline.indicators.internal.Studies;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the values that could be different if the bars had been calculated from the start of the history. */
final class Doubts {
    static final String SIGNAL = "signal";

    private Doubts() {}

    /**
     * For each column of a study, the bars on which it is in doubt.
     *
     * @param range see {@link Bounds#of}
     */
    static Map<String, BitSet> in(List<BarRow> bars, BarSeries series, BigDecimal range) {
        List<String> crossed = series.studies().crossed();
        Map<String, BitSet> doubts = new LinkedHashMap<>();
        Map<String, Bounds> lines = new HashMap<>(Map.of("close", Bounds.ofCloses(bars)));
        for (IndicatorSpec spec : series.studies().indicators()) {
            List<String> columns = new Studies(List.of(spec), List.of()).lines();
            BitSet doubt = new BitSet();
            if (Bounds.neverForgets(spec)) {
                Bounds bounds = Bounds.of(spec, bars, range);
                for (int bar = 0; bar < bars.size(); bar++) {
                    doubt.set(bar, !bounds.isSettled(bar, series.rounding()));
                }
                lines.put(columns.get(0), bounds);
            } else {
                doubt.set(0, Math.min(spec.bars() - 1, bars.size()));
                if (crossed.contains(columns.get(0))) {
                    lines.put(columns.get(0), Bounds.of(spec, bars, range));
                }
            }
            columns.forEach(column -> doubts.put(column, doubt));
        }
        if (!crossed.isEmpty()) {
            doubts.put(
                    SIGNAL,
                    inCrossings(requireNonNull(lines.get(crossed.get(0))), requireNonNull(lines.get(crossed.get(1)))));
        }
        return doubts;
    }

    /** A signal depends on where the lines stand now, and on where they stood when last apart, however long ago. */
    private static BitSet inCrossings(Bounds first, Bounds second) {
        BitSet doubt = new BitSet();
        boolean lastSideIsKnown = false;
        for (int bar = 0; bar < first.one().size(); bar++) {
            boolean apart = first.isClearlyAbove(second, bar) || second.isClearlyAbove(first, bar);
            boolean certain = lastSideIsKnown && (apart || (first.isExact(bar) && second.isExact(bar)));
            doubt.set(bar, !certain);
            lastSideIsKnown = certain || apart;
        }
        return doubt;
    }
}
