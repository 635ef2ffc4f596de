package io.tapeline.pipelines.internal.output;

import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.calc.Results;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.IOUtils;

/** The rows that a job's workers staged, and the two ways to deliver them. */
public record StagedRows(Results<?, ?> results, Format format, Staging staging, List<Segment> segments) {
    public long count() {
        return segments.stream().mapToLong(Segment::rows).sum();
    }

    /** Writes them all as one stream, sorted by instrument and time. */
    public void copyTo(OutputStream out) throws IOException {
        RowWriters.open(results, format, out).flush();
        byte[] buffer = new byte[1 << 16];
        for (Segment segment : segments.stream()
                .sorted(Comparator.comparing(Segment::instrument))
                .toList()) {
            if (segment.length() > 0) {
                try (InputStream in = Locations.read(staging.file(segment.fileName()), segment.offset())) {
                    if (IOUtils.copyLarge(in, out, 0, segment.length(), buffer) != segment.length()) {
                        throw new EOFException("the staged results in " + staging.folder() + " were cut short");
                    }
                }
            }
        }
        out.flush();
    }

    /** Renames the workers' own files into a new folder, which appears whole. No row passes through this process. */
    public void moveTo(String folder) throws IOException {
        try (Staging shards = Staging.beside(folder)) {
            List<String> names =
                    segments.stream().map(Segment::fileName).distinct().toList();
            for (int index = 0; index < names.size(); index++) {
                String part = String.format(Locale.ROOT, "part-%05d.%s", index, format.extension());
                Staging.move(staging.file(names.get(index)), shards.file(part));
            }
            shards.become(folder);
        }
    }
}
