package io.tapeline.pipelines.internal.daily;

import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Period;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.RunningVwap;
import io.tapeline.indicators.internal.Slicing;
import io.tapeline.indicators.internal.Studies;
import java.time.Duration;
import java.time.ZoneId;

/** The three calculations of a day, and a slicing that is fine enough for all of them, so that one scan feeds them. */
public record DailyCalculations(RunningVwap vwap, BarSeries minutes, BarSeries wholeDay) implements Slicing {
    public static DailyCalculations of(Cutoffs cutoffs, ZoneId zone, Rounding rounding) {
        return new DailyCalculations(
                new RunningVwap(cutoffs, zone, rounding),
                new BarSeries(Duration.ofMinutes(1), Studies.NONE, zone, rounding),
                new BarSeries(Duration.ofDays(1), Studies.NONE, zone, rounding));
    }

    @Override
    public ZoneId zone() {
        return vwap.zone();
    }

    @Override
    public Period periodAt(long time, Day day) {
        Period upToCutoff = vwap.periodAt(time, day);
        return minutes.periodAt(time, day).within(upToCutoff.start(), upToCutoff.end());
    }

    @Override
    public boolean needsCandles() {
        return true;
    }
}
