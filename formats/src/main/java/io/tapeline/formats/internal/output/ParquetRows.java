package io.tapeline.formats.internal.output;

import static java.util.Objects.requireNonNull;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.parquet.PackedRows;
import io.tapeline.formats.internal.table.TableColumn;
import io.tapeline.formats.internal.table.ValueType;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Market;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.SlidingMean;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.indicators.internal.TradingDay;
import io.tapeline.indicators.internal.VwapAtEveryTrade;
import io.tapeline.indicators.internal.VwapRow;
import io.tapeline.pipelines.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A calculation's rows as Parquet has them. A column's type never depends on the data, so any files can be joined. */
final class ParquetRows<R extends Row> implements RecordWriter<RowWriters.Line<R>> {
    private static final Set<String> AS_READ = Set.of("open", "high", "low", "close", "volume");

    /** Room for a price of twelve places times a volume of eight, and for the turnover of an index. */
    static final int NOTIONAL_SCALE = 20;

    private static final int NANOS_PER_MICRO = 1000;

    private final RecordWriter<List<@Nullable Object>> cells;
    private final boolean atEachTrade;
    private TradingDay day;

    ParquetRows(Calculation<R> calculation, OutputStream out) throws IOException {
        // Spark reads no timestamp finer than microseconds, and a trade's time may be.
        atEachTrade = calculation instanceof VwapAtEveryTrade || calculation instanceof SlidingMean;
        List<TableColumn> columns = new ArrayList<>(List.of(
                column("instrument", ValueType.TEXT, 0),
                column("date", ValueType.DATE, 0),
                column("time", ValueType.INSTANT, 6)));
        calculation.columns().forEach(name -> columns.add(column(name)));
        if (atEachTrade) {
            columns.add(column("epoch_nanos", ValueType.DECIMAL, 0));
        }
        cells = new PackedRows(columns).open(out);
        // A bar of whole days is labelled by a midnight, and the Monday of a week may be no trading day.
        boolean byCalendar =
                calculation instanceof BarSeries bars && !bars.size().isIntraday();
        day = (byCalendar ? Market.neverClosed(calculation.zone()) : calculation.market()).day(LocalDate.EPOCH);
    }

    private static TableColumn column(String name) {
        return switch (name) {
            case "count" -> column(name, ValueType.DECIMAL, 0);
            case "signal" -> column(name, ValueType.TEXT, 0);
            case "notional" -> column(name, ValueType.DECIMAL, NOTIONAL_SCALE);
            default -> column(name, ValueType.DECIMAL, AS_READ.contains(name) ? Tick.MAX_SCALE : Rounding.MAX_DECIMALS);
        };
    }

    static TableColumn column(String name, ValueType type, int scale) {
        return new TableColumn(name, type, scale, false);
    }

    @Override
    public void write(RowWriters.Line<R> line) throws IOException {
        long time = line.row().time();
        day = day.orContaining(time);
        LocalDate date = line.row() instanceof VwapRow vwap ? vwap.date() : day.date();
        List<@Nullable Object> row = new ArrayList<>();
        Collections.addAll(row, line.instrument(), date.toEpochDay(), Math.floorDiv(time, NANOS_PER_MICRO));
        row.addAll(line.row().values());
        if (atEachTrade) {
            row.add(time);
        } else if (time % NANOS_PER_MICRO != 0) {
            throw misfit(line, "the time is finer than Parquet's microseconds");
        }
        try {
            cells.write(row);
        } catch (ArithmeticException e) {
            throw misfit(line, requireNonNull(e.getMessage()));
        }
    }

    private BadInputException misfit(RowWriters.Line<R> line, String why) {
        return new BadInputException(Cells.shown(line.instrument()) + " at "
                + Text.time(line.row().time(), day.market().zone()) + ": " + why
                + "; write csv, jsonl or avro instead");
    }

    @Override
    public void flush() throws IOException {
        cells.flush();
    }
}
