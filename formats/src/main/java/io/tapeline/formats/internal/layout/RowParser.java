package io.tapeline.formats.internal.layout;

import io.tapeline.formats.internal.table.Batch;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.schemas.RejectReason;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The general parser: slow, forgiving about form, and the one authority on what a line means. */
public final class RowParser {
    private final FilePlan plan;
    private final FileShape shape;
    private final Columns columns;
    private final NumberStyle numbers;
    private final TimeParser times;
    private final @Nullable LocalDate dateInName;
    private final String instrumentInName;
    private final @Nullable JsonCells json;

    public RowParser(FilePlan plan) {
        this.plan = plan;
        shape = plan.shape();
        columns = shape.columns();
        numbers = plan.layout().numbers();
        times = new TimeParser(plan.layout().times());
        dateInName = plan.dateInName().orElse(null);
        instrumentInName = plan.instrumentInName();
        json = plan.format() == InputFormat.JSON_LINES ? new JsonCells(plan) : null;
    }

    public ParsedLine parse(String line) {
        if (line.length() > 1 && line.charAt(1) == shape.separator() && plan.skipsLinesLedBy(line.charAt(0))) {
            return new ParsedLine.Skipped("not a trade");
        }
        try {
            if (json != null) {
                String text = Cells.tidy(line);
                return text.isEmpty() || Cells.isEndMark(text) ? new ParsedLine.Skipped("blank") : row(json.of(text));
            }
            return parse(Cells.split(line, shape.separator()));
        } catch (Rejection rejection) {
            return new ParsedLine.Rejected(rejection.reason(), rejection.why());
        }
    }

    /** Reads a row of Parquet or Avro. */
    public ParsedLine parse(Batch batch, int row) {
        try {
            return row(batch.cells(row, numbers.typedMark()));
        } catch (Rejection rejection) {
            return new ParsedLine.Rejected(rejection.reason(), rejection.why());
        }
    }

    /** A row of named columns, of which only those that are {@linkplain Columns#used used} may be looked at. */
    private ParsedLine row(List<String> cells) throws Rejection {
        RowKind kind = kindOf(cells, columns);
        requireKnown(kind, cells);
        return kind == RowKind.SKIPPED ? new ParsedLine.Skipped("not a trade") : entry(kind, cells);
    }

    private ParsedLine parse(List<String> cells) throws Rejection {
        int filled = Cells.filledWidth(cells);
        if (filled == 0 || (filled == 1 && Cells.isEndMark(cells.get(0)))) {
            return new ParsedLine.Skipped("blank");
        }
        if (cells.subList(0, filled).equals(shape.header())) {
            return new ParsedLine.Skipped("the header again");
        }
        RowKind kind = kindOf(cells, columns);
        // Only a file with no header can mix kinds of line that differ in width.
        if (!shape.header().isEmpty() || kind != RowKind.SKIPPED) {
            requireKnown(kind, cells);
            requireWidth(cells.size(), filled);
        }
        return kind == RowKind.SKIPPED ? new ParsedLine.Skipped("not a trade") : entry(kind, cells);
    }

    static RowKind kindOf(List<String> cells, Columns columns) {
        Set<RowKind> kinds = EnumSet.of(RowKind.TRADE);
        for (ColumnRules rules : columns.rules()) {
            if (rules.index() < cells.size()) {
                kinds.add(rules.kindOf(cells.get(rules.index())));
            }
        }
        // A trade that is amended into something the layout leaves out is gone.
        boolean amendedAway = kinds.contains(RowKind.AMENDMENT) && kinds.contains(RowKind.SKIPPED);
        return amendedAway ? RowKind.CANCELLATION : Collections.max(kinds);
    }

    private void requireKnown(RowKind kind, List<String> cells) throws Rejection {
        for (ColumnRules rules : columns.rules()) {
            String cell = rules.index() < cells.size() ? cells.get(rules.index()) : null;
            if (kind != RowKind.SKIPPED && cell != null && rules.kindOf(cell) == RowKind.UNKNOWN) {
                throw new Rejection(
                        RejectReason.UNKNOWN_TYPE,
                        "the record type '" + Cells.shown(Cells.text("record type", cell)) + "' is not "
                                + String.join(" or ", rules.knownValues()));
            }
        }
    }

    private void requireWidth(int fields, int filled) throws Rejection {
        if (fields < shape.width()) {
            throw new Rejection(
                    RejectReason.MISSING_FIELD, "a field is missing: it has " + fields + " of " + shape.width());
        }
        if (filled > shape.width()) {
            throw new Rejection(
                    RejectReason.MALFORMED,
                    "it has " + filled + " fields, not " + shape.width() + "; a value may hold an unquoted separator");
        }
    }

    private ParsedLine entry(RowKind kind, List<String> cells) throws Rejection {
        String instrument = Cells.instrument(
                columns.has(Field.INSTRUMENT) ? columns.cell(Field.INSTRUMENT, cells) : instrumentInName);
        String currency = Cells.currency(columns.cell(Field.CURRENCY, cells));
        String id = columns.cell(Field.ID, cells);
        long time = time(cells);
        if (kind == RowKind.TRADE) {
            return new ParsedLine.Entry(kind, instrument, currency, id, 0, tick(time, cells));
        }
        if (Cells.text("trade id", id).isEmpty()) {
            throw new Rejection(RejectReason.MISSING_FIELD, "it corrects a trade, but its trade id is empty");
        }
        long published = columns.has(Field.PUBLISHED) ? times.dateAndTime(columns.cell(Field.PUBLISHED, cells)) : 0;
        Tick tick =
                kind == RowKind.AMENDMENT ? tick(time, cells) : Tick.trade(time, 0, BigDecimal.ZERO, BigDecimal.ZERO);
        return new ParsedLine.Entry(kind, instrument, currency, id, published, tick);
    }

    private long time(List<String> cells) throws Rejection {
        String cell = columns.cell(Field.TIME, cells);
        Stamp stamp = times.stamp(cell);
        if (stamp.clock() == null && !shape.datesOnly() && !plan.layout().holdsBars()) {
            throw new Rejection(RejectReason.BAD_TIME, "the time '" + Cells.shown(cell) + "' has no time of day");
        }
        LocalDate date = stamp.date();
        if (date == null) {
            date = columns.hasSeparateDate() ? times.date(columns.cell(Field.DATE, cells)) : dateInName;
        }
        if (date == null) {
            throw new Rejection(RejectReason.BAD_TIME, plan.noDate());
        }
        return times.resolve(date, stamp);
    }

    private Tick tick(long time, List<String> cells) throws Rejection {
        BigDecimal price = price(columns.priceField(), cells);
        BigDecimal volume = columns.has(Field.VOLUME)
                ? numbers.volume(
                        "volume",
                        columns.cell(Field.VOLUME, cells),
                        shape.separator(),
                        columns.cell(columns.priceField(), cells).contains(","))
                : BigDecimal.ZERO;
        if (!columns.has(Field.CLOSE)) {
            return Tick.trade(time, 0, price, volume);
        }
        String notional = columns.cell(Field.NOTIONAL, cells);
        var parts = new Tick.BarParts(
                price(Field.OPEN, cells),
                price(Field.HIGH, cells),
                price(Field.LOW, cells),
                notional.isEmpty() ? null : numbers.notional(notional, shape.separator()),
                tradeCount(columns.cell(Field.COUNT, cells)));
        requireOrdered(parts, price);
        return Tick.bar(time, 0, price, volume, parts);
    }

    /** Refuses a bar whose high and low do not enclose its other prices. */
    public static void requireOrdered(Tick.BarParts bar, BigDecimal close) throws Rejection {
        if (bar.high().compareTo(bar.low()) < 0) {
            throw new Rejection(
                    RejectReason.BAD_PRICE, range(bar) + " are the wrong way round: a high is at or above its low");
        }
        if (bar.open().max(close).compareTo(bar.high()) > 0
                || bar.open().min(close).compareTo(bar.low()) < 0) {
            throw new Rejection(RejectReason.BAD_PRICE, "the open and the close must lie between " + range(bar));
        }
    }

    private static String range(Tick.BarParts bar) {
        return "the high " + Text.number(bar.high()) + " and the low " + Text.number(bar.low());
    }

    private BigDecimal price(Field field, List<String> cells) throws Rejection {
        return numbers.price(field.key(), columns.cell(field, cells), shape.separator());
    }

    public static @Nullable Long tradeCount(String cell) throws Rejection {
        if (cell.isEmpty()) {
            return null;
        }
        if (!cell.matches("\\d{1,12}(\\.0*)?")) {
            throw new Rejection(RejectReason.BAD_VOLUME, "the count '" + Cells.shown(cell) + "' is not a whole number");
        }
        return new BigDecimal(cell).longValue();
    }
}
