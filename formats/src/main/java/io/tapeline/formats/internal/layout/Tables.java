package io.tapeline.formats.internal.layout;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.Storage;
import io.tapeline.formats.internal.avro.AvroTable;
import io.tapeline.formats.internal.parquet.ParquetTable;
import io.tapeline.formats.internal.table.Batch;
import io.tapeline.formats.internal.table.Partition;
import io.tapeline.formats.internal.table.RowGroup;
import io.tapeline.formats.internal.table.Table;
import io.tapeline.formats.internal.table.TableColumn;
import io.tapeline.formats.internal.table.ValueType;
import io.tapeline.pipelines.BadInputException;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Reads a Parquet or Avro file, and words its failures. */
public final class Tables {
    private Tables() {}

    /** What a table's footer or header says. */
    record Contents(List<TableColumn> columns, List<RowGroup> rowGroups) {}

    private interface Reading<T> {
        T of(Table table) throws IOException;
    }

    static Contents contents(Storage storage, InputFile file, InputFormat format) {
        return read(storage, file, format, table -> new Contents(table.columns(), table.rowGroups()));
    }

    static Sample sample(Storage storage, InputFile file, InputFormat format) {
        return read(storage, file, format, table -> {
            List<TableColumn> columns = table.columns();
            List<Integer> readable = IntStream.range(0, columns.size())
                    .filter(index -> columns.get(index).type() != ValueType.UNREADABLE)
                    .boxed()
                    .toList();
            List<List<String>> rows = new ArrayList<>();
            table.read(0, Long.MAX_VALUE, new Batch(columns, Set.copyOf(readable)), batch -> {
                for (int row = 0; row < Math.min(batch.size(), Head.LINES); row++) {
                    rows.add(readable.stream().map(batch.cells(row, '.')::get).toList());
                }
                return false;
            });
            return new Sample(
                    readable.stream().map(index -> columns.get(index).name()).toList(), rows);
        });
    }

    /** Shows the visitor the row groups that start in the rows {@code [start, end)}, while it returns true. */
    public static void forEach(FilePlan plan, long start, long end, Predicate<Batch> visitor) {
        read(plan.storage(), plan.file(), plan.format(), table -> {
            List<String> names = table.columns().stream().map(TableColumn::name).toList();
            if (!table.rowGroups().equals(plan.rowGroups())
                    || !names.equals(plan.shape().header())) {
                throw new IOException("it changed while it was being read");
            }
            table.read(start, end, new Batch(table.columns(), NamedColumns.toRead(plan, table.columns())), visitor);
            return plan;
        });
    }

    private static <T> T read(Storage storage, InputFile file, InputFormat format, Reading<T> reading) {
        try (SeekableByteChannel channel = storage.open(file.path());
                Table table = format == InputFormat.PARQUET
                        ? ParquetTable.open(channel, file.size())
                        : AvroTable.open(channel, file.size())) {
            return reading.of(new Partition(table, file.path()));
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot read the " + format + " file " + file.path() + ": " + Phrases.describe(e), e);
        }
    }
}
