package io.tapeline.formats.internal.output;

import io.tapeline.formats.internal.parquet.PackedRows;
import io.tapeline.formats.internal.scan.Ticks;
import io.tapeline.formats.internal.table.TableColumn;
import io.tapeline.formats.internal.table.ValueType;
import io.tapeline.indicators.internal.Market;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.indicators.internal.TradingDay;
import io.tapeline.schemas.Trade;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writers of the trades themselves, in each format. A bar is one trade at its close. */
public final class TradeWriters {
    private static final List<String> COLUMNS =
            List.of("instrument", "time", "price", "volume", "currency", "trade_class", "closing_auction");
    private static final int NANOS_PER_MICRO = 1000;

    private TradeWriters() {}

    public static RecordWriter<Trade> open(Format format, Market market, OutputStream out) throws IOException {
        TimeText times = new TimeText(market.zone(), time -> Text.time(time, market.zone()));
        Function<Trade, List<@Nullable Object>> cells =
                trade -> cells(trade, List.of(times.of(Nanos.of(trade.getTime()))), trade.getClosingAuction());
        return switch (format) {
            case AVRO -> new AvroWriter<>(out, Trade.class);
            case PARQUET -> parquet(market, out);
            case JSONL -> CellWriters.jsonLines(out, COLUMNS).from(cells);
            case CSV, TEXT -> CellWriters.delimited(out, ',', COLUMNS).from(cells);
        };
    }

    /** With the columns for dates and times that a calculation's rows have. */
    private static RecordWriter<Trade> parquet(Market market, OutputStream out) throws IOException {
        List<TableColumn> columns = List.of(
                ParquetRows.column("instrument", ValueType.TEXT, 0),
                ParquetRows.column("date", ValueType.DATE, 0),
                ParquetRows.column("time", ValueType.INSTANT, 6),
                ParquetRows.column("price", ValueType.DECIMAL, Tick.MAX_SCALE),
                ParquetRows.column("volume", ValueType.DECIMAL, Tick.MAX_SCALE),
                ParquetRows.column("currency", ValueType.TEXT, 0),
                ParquetRows.column("trade_class", ValueType.TEXT, 0),
                ParquetRows.column("closing_auction", ValueType.TEXT, 0),
                ParquetRows.column("epoch_nanos", ValueType.DECIMAL, 0));
        AtomicReference<TradingDay> day = new AtomicReference<>(market.day(LocalDate.EPOCH));
        return new PackedRows(columns).open(out).from(trade -> {
            long time = Nanos.of(trade.getTime());
            long date = day.updateAndGet(last -> last.orContaining(time)).date().toEpochDay();
            List<@Nullable Object> row = cells(
                    trade,
                    List.of(date, Math.floorDiv(time, NANOS_PER_MICRO)),
                    Objects.toString(trade.getClosingAuction(), null));
            row.add(time);
            return row;
        });
    }

    private static List<@Nullable Object> cells(Trade trade, List<Object> time, @Nullable Object ofAuction) {
        List<@Nullable Object> cells = new ArrayList<>();
        cells.add(trade.getInstrument());
        cells.addAll(time);
        Collections.addAll(
                cells,
                trade.getPrice(),
                trade.getVolume(),
                trade.getCurrency(),
                Ticks.classOf(trade).toString(),
                ofAuction);
        return cells;
    }
}
