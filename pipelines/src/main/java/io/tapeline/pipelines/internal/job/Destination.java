package io.tapeline.pipelines.internal.job;

import io.tapeline.pipelines.internal.Failures;
import io.tapeline.pipelines.internal.output.PendingFile;
import io.tapeline.pipelines.internal.output.StagedRows;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a job's rows go. Nothing arrives there unless the whole job succeeds. */
public sealed interface Destination {
    /** A location that ends in a slash is a folder of shards. Null is the stream. */
    static Destination of(@Nullable String location, OutputStream otherwise) {
        if (location == null) {
            return new ToStream(otherwise);
        }
        return location.endsWith("/") ? new ToShards(location) : new ToFile(location);
    }

    Optional<String> location();

    void deliver(StagedRows rows) throws IOException;

    /** Standard output. */
    record ToStream(OutputStream out) implements Destination {
        @Override
        public Optional<String> location() {
            return Optional.empty();
        }

        @Override
        public void deliver(StagedRows rows) throws IOException {
            rows.copyTo(out);
        }
    }

    /** One sorted file. */
    record ToFile(String path) implements Destination {
        @Override
        public Optional<String> location() {
            return Optional.of(path);
        }

        @Override
        public void deliver(StagedRows rows) throws IOException {
            try (PendingFile file = new PendingFile(path)) {
                rows.copyTo(file.stream());
                file.commit();
            } catch (IOException e) {
                throw new IOException("cannot write " + path + ": " + Failures.describe(e), e);
            }
        }
    }

    /** A new folder with a file from each worker. An instrument's rows are together, in time order. */
    record ToShards(String folder) implements Destination {
        @Override
        public Optional<String> location() {
            return Optional.of(folder);
        }

        @Override
        public void deliver(StagedRows rows) throws IOException {
            rows.moveTo(folder);
        }
    }
}
