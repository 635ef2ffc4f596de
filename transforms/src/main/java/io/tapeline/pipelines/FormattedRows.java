package io.tapeline.pipelines;

import org.apache.beam.sdk.annotations.Internal;

/**
 * Some consecutive rows, already in the format of a file, for {@link RowIO} to write. Their collection's coder knows
 * the format and the header.
 */
public final class FormattedRows {
    private final String key;
    private final long part;
    private final int count;
    private final byte[] bytes;

    @Internal
    public FormattedRows(String key, long part, int count, byte[] bytes) {
        this.key = key;
        this.part = part;
        this.count = count;
        this.bytes = bytes;
    }

    /** What the rows are sorted by first: their instrument, or for rejected lines their file. */
    public String key() {
        return key;
    }

    /** The number of rows, which may be zero. */
    public int count() {
        return count;
    }

    /** Orders the elements of one key. */
    @Internal
    public long part() {
        return part;
    }

    @Internal
    public byte[] bytes() {
        return bytes;
    }
}
