package io.tapeline.server.internal.cube;

import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Calculator;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Slice;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.indicators.internal.TradingDay;
import io.tapeline.schemas.market.CubeBar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Feeds stored bars to the calculation that the batch job feeds with trades. */
final class RollUp {
    private RollUp() {}

    /** Sums a day's stored bars, which are in order, into one slice for each bar of the series. */
    static List<Slice> slices(BarSeries series, TradingDay day, List<CubeBar> stored) {
        List<Slice> slices = new ArrayList<>();
        for (CubeBar bar : stored) {
            Tick tick = Tick.bar(
                    Nanos.of(bar.getTime()),
                    0,
                    bar.getClose(),
                    bar.getVolume(),
                    new Tick.BarParts(bar.getOpen(), bar.getHigh(), bar.getLow(), bar.getNotional(), bar.getCount()));
            int last = slices.size() - 1;
            if (last >= 0
                    && slices.get(last).start()
                            == series.periodAt(tick.time, day).start()) {
                slices.get(last).add(tick);
            } else {
                slices.add(series.sliceOf(tick, day));
            }
        }
        return slices;
    }

    static List<BarRow> rows(BarSeries series, Collection<Slice> slices) {
        List<BarRow> rows = new ArrayList<>(slices.size());
        Calculator<BarRow> calculator = series.start();
        for (Slice slice : slices) {
            calculator.add(slice, rows::add);
        }
        calculator.finish(rows::add);
        return rows;
    }
}
