package io.tapeline.formats.internal.parquet;

import io.tapeline.formats.internal.table.TableColumn;
import io.tapeline.formats.internal.table.ValueType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.xerial.snappy.Snappy;

/** Writes packed rows as a Parquet file, with Snappy and a checksum for each page. */
public final class ParquetWriter {
    private static final long ROW_GROUP_BYTES = 32 << 20;

    private final ParquetProperties properties =
            ParquetProperties.builder().withPageWriteChecksumEnabled(true).build();
    private final PackedRows form;
    private final MessageType schema;
    private final ParquetFileWriter file;

    private ParquetWriter(PackedRows form, OutputStream out) throws IOException {
        this.form = form;
        schema = new MessageType(
                "row", form.columns().stream().map(ParquetWriter::type).toList());
        // The shorter constructor has an overload that the compiler cannot rule out without Hadoop.
        file = new ParquetFileWriter(
                new Output(out),
                schema,
                ParquetFileWriter.Mode.CREATE,
                ROW_GROUP_BYTES,
                0,
                properties.getColumnIndexTruncateLength(),
                properties.getStatisticsTruncateLength(),
                properties.getPageWriteChecksumEnabled());
    }

    /** Leaves the stream open. */
    public static void write(PackedRows form, Iterator<byte[]> pieces, OutputStream out) throws IOException {
        ParquetWriter writer = new ParquetWriter(form, out);
        writer.file.start();
        while (pieces.hasNext()) {
            writer.writeRowGroup(pieces);
        }
        writer.file.end(Map.of());
    }

    private static Type type(TableColumn column) {
        var builder = switch (column.type()) {
            case TEXT -> Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
            case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
            case INSTANT ->
                Types.optional(PrimitiveTypeName.INT64)
                        .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
            case DECIMAL ->
                PackedRows.isNumber(column)
                        ? Types.optional(PrimitiveTypeName.INT64)
                        : Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                                .length(PackedRows.DECIMAL_BYTES)
                                .as(LogicalTypeAnnotation.decimalType(column.scale(), PackedRows.PRECISION));
            default -> throw new IllegalArgumentException("no result holds " + column.holds());
        };
        return builder.named(column.name());
    }

    private void writeRowGroup(Iterator<byte[]> pieces) throws IOException {
        try (var pages = new ColumnChunkPageWriteStore(
                        new SnappyPages(),
                        schema,
                        properties.getAllocator(),
                        properties.getColumnIndexTruncateLength(),
                        properties.getPageWriteChecksumEnabled());
                ColumnWriteStore store = properties.newColumnWriteStore(schema, pages)) {
            PackedRows.Visitor values = into(
                    schema.getColumns().stream().map(store::getColumnWriter).toList());
            long count = 0;
            while (pieces.hasNext() && store.getBufferedSize() < ROW_GROUP_BYTES) {
                for (ByteBuffer rows = ByteBuffer.wrap(pieces.next()); rows.hasRemaining(); count++) {
                    form.read(rows, values);
                    store.endRecord();
                }
            }
            if (count > 0) {
                file.startBlock(count);
                store.flush();
                pages.flushToFileWriter(file);
                file.endBlock();
            }
        }
    }

    private PackedRows.Visitor into(List<ColumnWriter> writers) {
        return new PackedRows.Visitor() {
            @Override
            public void number(int column, long value) {
                if (form.columns().get(column).type() == ValueType.DATE) {
                    writers.get(column).write(Math.toIntExact(value), 0, 1);
                } else {
                    writers.get(column).write(value, 0, 1);
                }
            }

            /** Marked as reused, so that a dictionary copies the value and does not keep the whole piece. */
            @Override
            public void bytes(int column, byte[] packed, int from, int length) {
                writers.get(column).write(Binary.fromReusedByteArray(packed, from, length), 0, 1);
            }

            @Override
            public void absent(int column) {
                writers.get(column).writeNull(0, 0);
            }
        };
    }

    private static final class SnappyPages implements BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream(Math.toIntExact(page.size()));
            page.writeAllTo(bytes);
            return BytesInput.from(Snappy.compress(bytes.toByteArray()));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.SNAPPY;
        }

        @Override
        public void release() {}
    }

    /** A stream that is already open, as the file that parquet-java wants to create. */
    private static final class Output extends PositionOutputStream implements OutputFile {
        private final OutputStream out;
        private long position;

        Output(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
            position++;
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            out.write(bytes, from, length);
            position += length;
        }

        @Override
        public long getPos() {
            return position;
        }

        @Override
        public PositionOutputStream create(long blockSize) {
            return this;
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return this;
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
