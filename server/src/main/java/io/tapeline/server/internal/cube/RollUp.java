package io.tapeline.server.internal.cube;

import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Calculator;
import io.tapeline.indicators.internal.Period;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.Slice;
import io.tapeline.indicators.internal.Splits;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.indicators.internal.TradingDay;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Feeds stored bars to the calculation that the batch job feeds with trades. */
final class RollUp {
    private RollUp() {}

    /** Sums a day's bars, which are in order, into one slice for each bar of the series. */
    static List<Slice> slices(BarSeries series, TradingDay day, List<Tick> bars) {
        List<Slice> slices = new ArrayList<>();
        long end = Long.MIN_VALUE;
        for (Tick bar : bars) {
            if (bar.time >= end) {
                Period period = series.periodAt(bar.time, day);
                slices.add(series.emptySlice(period));
                end = period.end();
            }
            slices.get(slices.size() - 1).add(bar);
        }
        return slices;
    }

    static <R extends Row> List<R> rows(Calculation<R> calculation, Splits splits, Collection<Slice> slices) {
        List<R> rows = new ArrayList<>(slices.size());
        Calculator<R> calculator = calculation.start(splits);
        for (Slice slice : slices) {
            calculator.add(slice, rows::add);
        }
        calculator.finish(rows::add);
        return rows;
    }

    /** Some bars of one day as one, adjusted. There must be at least one. */
    static BarRow sum(BarSeries daily, Splits splits, TradingDay day, List<Tick> bars) {
        return rows(daily, splits, slices(daily, day, bars)).get(0);
    }
}
