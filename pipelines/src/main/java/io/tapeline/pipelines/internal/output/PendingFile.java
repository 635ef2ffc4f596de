package io.tapeline.pipelines.internal.output;

import io.tapeline.pipelines.internal.Locations;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that appears whole, on {@link #commit}, or not at all. A device or a pipe is written to directly. */
public final class PendingFile implements Closeable {
    private static final String NAME = "pending";

    private final String target;
    private final @Nullable Staging staging;
    private final OutputStream stream;

    public PendingFile(String location) throws IOException {
        if (Locations.isDevice(location)) {
            target = location;
            staging = null;
            stream = new BufferedOutputStream(Files.newOutputStream(Path.of(location)));
        } else {
            // Through a link, it is the file that is replaced, and not the link.
            target = Locations.real(location);
            staging = Staging.beside(target);
            stream = Staging.write(staging.folder(), NAME);
        }
    }

    public OutputStream stream() {
        return stream;
    }

    public void commit() throws IOException {
        stream.close();
        if (staging != null) {
            Staging.move(staging.file(NAME), target);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            stream.close();
        } finally {
            if (staging != null) {
                staging.close();
            }
        }
    }
}
