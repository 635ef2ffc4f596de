package io.tapeline.formats.internal.layout;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.Storage;
import io.tapeline.formats.internal.table.TableColumn;
import io.tapeline.formats.internal.table.ValueType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fits a layout to a file whose format names its columns: Parquet, Avro or JSON lines. */
final class NamedColumns {
    /** As in a comma-separated file, a comma in a number's text is a decimal mark only if the layout says so. */
    private static final char SEPARATOR = ',';

    private static final Set<Field> NUMBERS = EnumSet.of(
            Field.PRICE,
            Field.OPEN,
            Field.HIGH,
            Field.LOW,
            Field.CLOSE,
            Field.VOLUME,
            Field.NOTIONAL,
            Field.VWAP,
            Field.COUNT,
            Field.MILLIS);
    private static final Set<Field> TIMES = EnumSet.of(Field.DATE, Field.TIME, Field.PUBLISHED);
    private static final Pattern ISO_START = Pattern.compile("\\d{4}-\\d\\d-\\d\\d|\\d\\d:\\d\\d");

    private NamedColumns() {}

    /** Names as a {@link Column} looks them up: simplified, but for those such as t and T that would then be alike. */
    static List<String> keys(List<String> names) {
        Map<String, Long> counts =
                names.stream().collect(Collectors.groupingBy(Column::simplify, Collectors.counting()));
        return names.stream()
                .map(name -> counts.getOrDefault(Column.simplify(name), 0L) > 1 ? name : Column.simplify(name))
                .toList();
    }

    static Columns find(Layout layout, List<String> names) throws ShapeFinder.Misfit {
        List<String> keys = keys(names);
        for (Column column : layout.content().allColumns()) {
            requireOneMeaning(column, names, column.indexIn(keys));
        }
        var missing = Columns.missing(layout, keys).entrySet().stream().findFirst();
        if (missing.isPresent()) {
            throw new ShapeFinder.Misfit(
                    ShapeFinder.noColumn(missing.get().getKey(), missing.get().getValue(), names));
        }
        Columns columns = Columns.find(layout, keys);
        if (columns.neededWidth() > names.size()) {
            throw new ShapeFinder.Misfit(
                    "it has no column " + columns.neededWidth() + ", only " + Cells.shown(String.join(", ", names)));
        }
        return columns;
    }

    private static void requireOneMeaning(Column column, List<String> names, int found) throws ShapeFinder.Misfit {
        for (String wanted : column.names()) {
            List<String> alike = names.stream()
                    .filter(name -> Column.simplify(name).equals(Column.simplify(wanted)))
                    .toList();
            if (alike.size() > 1 && Collections.frequency(alike, wanted) != 1) {
                throw new ShapeFinder.Misfit("'" + wanted + "' could be any of the columns "
                        + Cells.shown(String.join(", ", alike)) + "; write the right one's name exactly in a layout");
            }
            if (found != Column.ABSENT && alike.contains(names.get(found))) {
                return;
            }
        }
    }

    static FileShape shape(List<String> names, Columns columns, FileShape.Preamble preamble, boolean datesOnly) {
        return new FileShape(SEPARATOR, List.copyOf(names), columns, names.size(), preamble, datesOnly);
    }

    static boolean goesByNumber(Layout layout) {
        return layout.content().allColumns().stream()
                .anyMatch(column -> column.names().isEmpty());
    }

    /** Where a layout counts columns, a row's text must have them all, or it could not be read again. */
    static Set<Integer> toRead(FilePlan plan, List<TableColumn> all) {
        Columns columns = plan.shape().columns();
        return goesByNumber(plan.layout())
                ? IntStream.range(0, Math.min(all.size(), columns.neededWidth()))
                        .boxed()
                        .collect(Collectors.toSet())
                : columns.used();
    }

    static FilePlan ofTable(Storage storage, InputFile file, Layout layout, InputFormat format)
            throws ShapeFinder.Misfit {
        Tables.Contents table = Tables.contents(storage, file, format);
        List<String> names = table.columns().stream().map(TableColumn::name).toList();
        Columns columns = find(layout, names);
        for (int index : columns.used()) {
            requireType(table.columns().get(index), index, columns);
        }
        var preamble = new FileShape.Preamble(0, 0, 0);
        FilePlan plan =
                new FilePlan(storage, file, layout, shape(names, columns, preamble, false), format, table.rowGroups());
        List<List<String>> rows = new ArrayList<>();
        Tables.forEach(plan, 0, Long.MAX_VALUE, batch -> {
            IntStream.range(0, Math.min(batch.size(), Head.LINES)).forEach(row -> rows.add(batch.cells(row, '.')));
            return false;
        });
        return withTimesOf(
                plan, rows, index -> table.columns().get(index).type().isTemporal());
    }

    private static void requireType(TableColumn column, int index, Columns columns) throws ShapeFinder.Misfit {
        ValueType type = column.type();
        for (var use : columns.indexes().entrySet()) {
            Field field = use.getKey();
            boolean fits = type == ValueType.TEXT
                    || type.isNumber()
                    || (TIMES.contains(field) && type.isTemporal())
                    || (!TIMES.contains(field) && !NUMBERS.contains(field) && type == ValueType.BYTES);
            if (use.getValue() == index && (column.list() || !fits)) {
                throw new ShapeFinder.Misfit("the column '" + Cells.shown(column.name()) + "' holds " + column.holds()
                        + ", and so cannot be the " + field.key());
            }
        }
        if (type == ValueType.UNREADABLE || (column.list() && columns.joined().contains(index))) {
            throw new ShapeFinder.Misfit("the column '" + Cells.shown(column.name()) + "' holds " + column.holds());
        }
    }

    /** Completes a plan from the first rows. Typed times need no format, and JSON's type for a time is ISO 8601. */
    static FilePlan withTimesOf(FilePlan plan, List<List<String>> rows, IntPredicate typed) {
        Columns columns = plan.shape().columns();
        List<List<String>> trades = rows.stream()
                .filter(cells -> RowParser.kindOf(cells, columns) != RowKind.SKIPPED)
                .toList();
        TimeStyle stated = plan.layout().times();
        TimeParser parser = new TimeParser(stated);
        Function<Field, List<String>> cells = field -> trades.stream()
                .map(row -> columns.cell(field, row))
                .filter(cell -> !cell.isEmpty())
                .toList();
        TimeStyle style = stated.withIso(
                typed.test(columns.of(Field.TIME)) || onlyIsoReads(cells.apply(Field.TIME), parser::stamp),
                columns.has(Field.DATE)
                        && (typed.test(columns.of(Field.DATE)) || onlyIsoReads(cells.apply(Field.DATE), parser::date)));
        List<String> times = cells.apply(Field.TIME);
        TimeParser settled = new TimeParser(style);
        boolean datesOnly = !times.isEmpty() && times.stream().allMatch(time -> hasNoClock(settled, time));
        return new FilePlan(
                plan.storage(),
                plan.file(),
                plan.layout().withTimes(style),
                shape(plan.shape().header(), columns, plan.shape().preamble(), datesOnly),
                plan.format(),
                plan.rowGroups());
    }

    private interface Parser {
        Object parse(String cell) throws Rejection;
    }

    private static boolean onlyIsoReads(List<String> cells, Parser stated) {
        return cells.stream().anyMatch(cell -> ISO_START.matcher(cell).lookingAt())
                && cells.stream().noneMatch(cell -> reads(stated, cell));
    }

    private static boolean reads(Parser parser, String cell) {
        try {
            parser.parse(cell);
            return true;
        } catch (Rejection e) {
            return false;
        }
    }

    private static boolean hasNoClock(TimeParser parser, String cell) {
        try {
            return parser.stamp(cell).clock() == null;
        } catch (Rejection e) {
            return false;
        }
    }
}
