package io.tapeline.pipelines.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.schemas.RejectedLine;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rejected lines in a file, which is created only if there is one. Its name picks the format, or CSV. */
public final class RejectsFile implements Closeable {
    private static final List<String> COLUMNS = List.of("origin", "position", "reason", "message", "text");

    private final String location;
    private @Nullable PendingFile file;
    private @Nullable RecordWriter<RejectedLine> writer;

    public RejectsFile(String location) {
        this.location = location;
    }

    public void add(RejectedLine line) throws IOException {
        if (writer == null) {
            file = new PendingFile(location);
            writer = open(file.stream());
        }
        writer.write(line);
    }

    private RecordWriter<RejectedLine> open(OutputStream out) throws IOException {
        return switch (Format.ofFileName(location).orElse(Format.CSV)) {
            case AVRO -> new AvroWriter<>(out, RejectedLine.class);
            case JSONL -> CellWriters.jsonLines(out, COLUMNS).from(RejectsFile::cells);
            case CSV, TEXT -> CellWriters.delimited(out, ',', COLUMNS).from(RejectsFile::cells);
        };
    }

    private static List<@Nullable Object> cells(RejectedLine line) {
        String text = UTF_8.decode(line.getRaw().duplicate()).toString();
        return Arrays.asList(
                line.getOrigin(), line.getPosition(), line.getReason().name(), line.getMessage(), text);
    }

    /** Makes the file appear, if it has any line. */
    public void commit() throws IOException {
        if (file != null && writer != null) {
            writer.flush();
            file.commit();
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
