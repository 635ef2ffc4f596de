package io.tapeline.pipelines.internal.output;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.commons.io.output.CountingOutputStream;

/** One bundle's file in a staging folder. Its name is new, so no result ever names the file of a failed attempt. */
public final class Shard implements Closeable {
    private final String name = UUID.randomUUID().toString();
    private final CountingOutputStream out;

    public Shard(String stagingFolder) throws IOException {
        out = new CountingOutputStream(Staging.write(stagingFolder, name));
    }

    public String name() {
        return name;
    }

    public OutputStream stream() {
        return out;
    }

    /** How many bytes have been written. */
    public long length() {
        return out.getByteCount();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
