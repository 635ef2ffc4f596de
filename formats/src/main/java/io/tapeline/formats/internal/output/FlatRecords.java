package io.tapeline.formats.internal.output;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.parquet.PackedRows;
import io.tapeline.formats.internal.table.TableColumn;
import io.tapeline.formats.internal.table.ValueType;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Text;
import io.tapeline.pipelines.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * Writes flat Avro records in each format. The schema gives the columns, so that the formats cannot drift apart.
 *
 * @param zone the exchange's, in which times are written as text
 * @param firstColumn a name for the first column, in place of its field's
 */
public record FlatRecords<A extends SpecificRecord>(
        Class<A> type, ZoneId zone, @Nullable String firstColumn) implements Serializable {
    private static final int NANOS_PER_MICRO = 1000;

    public FlatRecords(Class<A> type, ZoneId zone) {
        this(type, zone, null);
    }

    public RecordWriter<A> open(Format format, OutputStream out) throws IOException {
        List<Schema.Field> fields =
                SpecificData.getForClass(type).getSchema(type).getFields();
        List<String> names = fields.stream().map(this::nameOf).toList();
        TimeText times = new TimeText(zone, time -> Text.time(time, zone));
        return switch (format) {
            case AVRO -> new AvroWriter<>(out, type);
            case PARQUET -> parquet(fields, out);
            case JSONL -> CellWriters.jsonLines(out, names).from(record -> textCells(record, times));
            case CSV, TEXT -> CellWriters.delimited(out, ',', names).from(record -> textCells(record, times));
        };
    }

    private String nameOf(Schema.Field field) {
        return field.pos() == 0 && firstColumn != null
                ? firstColumn
                : field.name().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
    }

    /** Gives a record's decimals their schema's scale, so that it equals itself after a trip through its coder. */
    public static <A extends SpecificRecord> A scaled(A record) {
        for (Schema.Field field : record.getSchema().getFields()) {
            if (record.get(field.pos()) instanceof BigDecimal number
                    && logicalTypeOf(field) instanceof LogicalTypes.Decimal decimal) {
                record.put(field.pos(), number.setScale(decimal.getScale()));
            }
        }
        return record;
    }

    private static Schema typeOf(Schema.Field field) {
        return field.schema().isUnion() ? field.schema().getTypes().get(1) : field.schema();
    }

    private static @Nullable LogicalType logicalTypeOf(Schema.Field field) {
        return typeOf(field).getLogicalType();
    }

    private static List<@Nullable Object> textCells(SpecificRecord record, TimeText times) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (Schema.Field field : record.getSchema().getFields()) {
            Object value = record.get(field.pos());
            cells.add(
                    value instanceof Instant time
                            ? times.of(Nanos.of(time))
                            : value instanceof LocalDate date ? date.toString() : plain(value));
        }
        return cells;
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return value instanceof LocalTime time ? DateTimeFormatter.ISO_LOCAL_TIME.format(time) : value;
    }

    /** Spark reads no timestamp finer than microseconds, so each is given again at the end of the row, in full. */
    private RecordWriter<A> parquet(List<Schema.Field> fields, OutputStream out) throws IOException {
        List<TableColumn> columns =
                new ArrayList<>(fields.stream().map(this::columnOf).toList());
        fields.stream()
                .filter(field -> logicalTypeOf(field) instanceof LogicalTypes.TimestampNanos)
                .forEach(
                        field -> columns.add(ParquetRows.column(nameOf(field) + "_epoch_nanos", ValueType.DECIMAL, 0)));
        RecordWriter<List<@Nullable Object>> rows = new PackedRows(columns).open(out);
        return new RecordWriter<>() {
            @Override
            public void write(A record) throws IOException {
                try {
                    rows.write(parquetCells(record));
                } catch (ArithmeticException misfit) {
                    throw new BadInputException(
                            Cells.shown(String.valueOf(record.get(0))) + ": " + misfit.getMessage()
                                    + "; write csv, jsonl or avro instead",
                            misfit);
                }
            }

            @Override
            public void flush() throws IOException {
                rows.flush();
            }
        };
    }

    private TableColumn columnOf(Schema.Field field) {
        LogicalType logical = logicalTypeOf(field);
        String name = nameOf(field);
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return ParquetRows.column(
                    name, ValueType.DECIMAL, name.equals("notional") ? ParquetRows.NOTIONAL_SCALE : decimal.getScale());
        }
        if (logical instanceof LogicalTypes.TimestampNanos) {
            return ParquetRows.column(name, ValueType.INSTANT, 6);
        }
        if (logical instanceof LogicalTypes.Date) {
            return ParquetRows.column(name, ValueType.DATE, 0);
        }
        return ParquetRows.column(
                name,
                typeOf(field).getType() == Schema.Type.LONG && logical == null ? ValueType.DECIMAL : ValueType.TEXT,
                0);
    }

    private static List<@Nullable Object> parquetCells(SpecificRecord record) {
        List<@Nullable Object> cells = new ArrayList<>();
        List<Long> inFull = new ArrayList<>();
        for (Schema.Field field : record.getSchema().getFields()) {
            Object value = record.get(field.pos());
            if (value instanceof Instant time) {
                cells.add(Math.floorDiv(Nanos.of(time), NANOS_PER_MICRO));
                inFull.add(Nanos.of(time));
            } else {
                cells.add(
                        value instanceof LocalDate date
                                ? (Object) date.toEpochDay()
                                : value instanceof Boolean flag ? flag.toString() : plain(value));
            }
        }
        cells.addAll(inFull);
        return cells;
    }
}
