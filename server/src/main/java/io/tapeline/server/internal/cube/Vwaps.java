package io.tapeline.server.internal.cube;

import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.BarSize;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Period;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.Studies;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.TradeFilter;
import io.tapeline.schemas.market.CubeBar;
import io.tapeline.schemas.market.CubeDay;
import io.tapeline.schemas.market.CubeVwap;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The VWAPs of some instruments on one day, in the order in which they are named. */
public record Vwaps(Market market, List<String> instruments, Day day) {
    /**
     * The rows of {@code tapeline vwap}: a cut-off before an instrument's first volume has none.
     *
     * @param rounding empty for the VWAPs as they were published, which for an archived day may be under earlier settings
     */
    public Table atCutoffs(Optional<Rounding> rounding) throws IOException {
        requireKnown();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String instrument : instruments) {
            for (CubeDay traded : market.days(instrument)) {
                if (traded.getDate().equals(day.date())) {
                    traded.getVwaps().forEach(point -> rows.add(row(instrument, point, rounding)));
                }
            }
        }
        return new Table(List.of("instrument", "time", "vwap", "volume", "notional", "count"), rows);
    }

    private List<@Nullable Object> row(String instrument, CubeVwap point, Optional<Rounding> rounding) {
        return List.of(
                instrument,
                Text.time(day.at(LocalTime.parse(point.getAt())), day.zone()),
                rounding.map(asked -> asked.divide(point.getNotional(), point.getVolume()))
                        .orElseGet(point::getVwap),
                point.getVolume(),
                point.getNotional(),
                point.getCount());
    }

    /** One row for each instrument, over whole minutes. With no volume, its VWAP is null. */
    public Table over(Period period, Rounding rounding) throws IOException {
        requireKnown();
        if (!market.contents().hasMinutes(day.date())) {
            throw market.contents().minutesGone(day.date(), "date", "leave out from and to for the day's cut-offs");
        }
        BarSeries oneBar = new BarSeries(BarSize.DAY, Studies.NONE, TradeFilter.all(day.zone()), rounding);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String instrument : instruments) {
            List<CubeBar> inside = market.minutes(instrument, day.date()).orElse(List.of()).stream()
                    .filter(bar -> Nanos.of(bar.getTime()) >= period.start() && Nanos.of(bar.getTime()) < period.end())
                    .toList();
            List<@Nullable Object> row = new ArrayList<>();
            Collections.addAll(
                    row, instrument, Text.time(period.start(), day.zone()), Text.time(period.end(), day.zone()));
            if (inside.isEmpty()) {
                Collections.addAll(row, null, BigDecimal.ZERO, BigDecimal.ZERO, 0L);
            } else {
                BarRow sum = RollUp.rows(
                                oneBar, RollUp.slices(oneBar, oneBar.market().day(day.date()), inside))
                        .get(0);
                Collections.addAll(row, sum.vwap(), sum.volume(), sum.notional(), sum.count());
            }
            rows.add(row);
        }
        return new Table(List.of("instrument", "from", "to", "vwap", "volume", "notional", "count"), rows);
    }

    private void requireKnown() throws IOException {
        for (String instrument : instruments) {
            market.contents().requireInstrument(instrument, "instrument");
        }
        market.contents().requireDay(day.date(), "date");
    }
}
