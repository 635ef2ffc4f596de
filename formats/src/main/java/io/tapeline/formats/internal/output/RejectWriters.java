package io.tapeline.formats.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.formats.internal.parquet.PackedRows;
import io.tapeline.formats.internal.table.ValueType;
import io.tapeline.schemas.RejectedLine;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writers of rejected lines, in each format. */
public final class RejectWriters {
    private static final List<String> COLUMNS = List.of("origin", "position", "reason", "message", "text");

    private RejectWriters() {}

    public static RecordWriter<RejectedLine> open(Format format, OutputStream out) throws IOException {
        return switch (format) {
            case AVRO -> new AvroWriter<>(out, RejectedLine.class);
            case PARQUET -> parquet().open(out).from(RejectWriters::cells);
            case JSONL -> CellWriters.jsonLines(out, COLUMNS).from(RejectWriters::cells);
            case CSV, TEXT -> CellWriters.delimited(out, ',', COLUMNS).from(RejectWriters::cells);
        };
    }

    private static PackedRows parquet() {
        return new PackedRows(COLUMNS.stream()
                .map(name -> ParquetRows.column(name, name.equals("position") ? ValueType.DECIMAL : ValueType.TEXT, 0))
                .toList());
    }

    private static List<@Nullable Object> cells(RejectedLine line) {
        String text = UTF_8.decode(line.getRaw().duplicate()).toString();
        return Arrays.asList(
                line.getOrigin(), line.getPosition(), line.getReason().name(), line.getMessage(), text);
    }
}
