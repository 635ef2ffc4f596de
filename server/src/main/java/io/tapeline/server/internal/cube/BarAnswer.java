package io.tapeline.server.internal.cube;

import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of {@code tapeline bars}. A value that cannot be shown to equal the batch job's is withheld: a number is
 * null, and a signal is {@code unknown}.
 */
public record BarAnswer(Table table, List<Withheld> withheld) {
    /** The one column that the batch job lacks: the VWAP from the start of the day to the end of the bar. */
    private static final String DAY_VWAP = "day_vwap";

    /** A column that lacks its value on so many bars, of which the last starts at {@code through}. */
    public record Withheld(String column, int bars, String through, String reason) {}

    public static BarAnswer of(Market market, BarQuery query, List<String> fields) throws IOException {
        market.contents().requireInstrument(query.instrument(), "id");
        History history = new History(market, query);
        WarmBars warm = WarmBars.of(history, query);
        Table table = tabulate(query, warm, fields.stream().anyMatch(DAY_VWAP::equalsIgnoreCase))
                .project(fields);
        String reason = history.hasEarlierBars()
                ? "it depends on more earlier bars than one request may read"
                : "it depends on minute bars that are no longer kept";
        List<Withheld> withheld = new ArrayList<>();
        warm.doubts().forEach((column, doubt) -> {
            if (!doubt.isEmpty() && table.columns().contains(column)) {
                long last = warm.bars().get(doubt.length() - 1).time();
                withheld.add(new Withheld(
                        column,
                        doubt.cardinality(),
                        Text.time(last, query.series().zone()),
                        reason));
            }
        });
        return new BarAnswer(table, withheld);
    }

    private static Table tabulate(BarQuery query, WarmBars warm, boolean withDayVwap) {
        List<BarRow> bars = warm.bars();
        BarSeries series = query.series();
        List<String> columns = new ArrayList<>(List.of("instrument", "time"));
        columns.addAll(series.columns());
        List<@Nullable BigDecimal> dayVwaps = List.of();
        if (withDayVwap) {
            columns.add(DAY_VWAP);
            dayVwaps = dayVwaps(series, bars);
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int index : warm.shown().stream().toArray()) {
            List<@Nullable Object> row = new ArrayList<>(columns.size());
            row.add(query.instrument());
            row.add(Text.time(bars.get(index).time(), series.zone()));
            row.addAll(bars.get(index).values());
            if (withDayVwap) {
                row.add(dayVwaps.get(index));
            }
            warm.doubts().forEach((column, doubt) -> {
                if (doubt.get(index)) {
                    row.set(columns.indexOf(column), column.equals(Doubts.SIGNAL) ? "unknown" : null);
                }
            });
            rows.add(row);
        }
        return new Table(columns, rows);
    }

    /** The bars are those of whole days. */
    private static List<@Nullable BigDecimal> dayVwaps(BarSeries series, List<BarRow> bars) {
        List<@Nullable BigDecimal> vwaps = new ArrayList<>();
        long dayEnd = Long.MIN_VALUE;
        BigDecimal volume = BigDecimal.ZERO;
        BigDecimal notional = BigDecimal.ZERO;
        for (BarRow bar : bars) {
            if (bar.time() >= dayEnd) {
                dayEnd = Day.containing(bar.time(), series.zone()).end();
                volume = BigDecimal.ZERO;
                notional = BigDecimal.ZERO;
            }
            volume = volume.add(bar.volume());
            notional = notional.add(bar.notional());
            vwaps.add(volume.signum() == 0 ? null : series.rounding().divide(notional, volume));
        }
        return vwaps;
    }
}
