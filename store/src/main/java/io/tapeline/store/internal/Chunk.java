package io.tapeline.store.internal;

import io.tapeline.store.Snapshot;
import io.tapeline.store.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A mapped index and data file. All integers are big-endian.
 *
 * <pre>
 * index: (8-byte prefix, 4-byte offset of its group), in unsigned order of prefix
 * data:  groups in the same order: 2-byte count, then that many (4-byte key length, 4-byte value length, key, value)
 * </pre>
 */
final class Chunk {
    static final int ENTRY_BYTES = Long.BYTES + Integer.BYTES;
    static final int GROUP_HEADER_BYTES = Short.BYTES;
    static final int RECORD_HEADER_BYTES = 2 * Integer.BYTES;

    private static final int MAX_GUESSES = 10;

    /** Judges a key that {@link #verify} meets. */
    @FunctionalInterface
    interface KeyCheck {
        void check(byte[] key, long prefix) throws StoreException;
    }

    private final Path dataFile;
    private final ByteBuffer index;
    private final ByteBuffer data;
    private final int entries;

    private Chunk(Path dataFile, ByteBuffer index, ByteBuffer data) {
        this.dataFile = dataFile;
        this.index = index;
        this.data = data;
        this.entries = index.capacity() / ENTRY_BYTES;
    }

    static Chunk map(Path folder, ChunkName name) throws IOException {
        Path dataFile = folder.resolve(name.file(ChunkName.DATA));
        ByteBuffer index = Mapping.map(folder.resolve(name.file(ChunkName.INDEX)));
        try {
            return new Chunk(dataFile, index, Mapping.map(dataFile));
        } catch (IOException e) {
            Mapping.unmap(index);
            throw e;
        }
    }

    long bytes() {
        return (long) index.capacity() + data.capacity();
    }

    byte @Nullable [] get(byte[] key, long prefix) throws StoreException {
        int entry = find(prefix);
        if (entry < 0) {
            return null;
        }
        int position = offset(entry);
        int records = groupSize(position);
        position += GROUP_HEADER_BYTES;
        for (int i = 0; i < records; i++) {
            int end = recordEnd(position);
            if (Arrays.equals(key, key(position))) {
                byte[] value = value(position);
                return value.length == 0 ? null : value;
            }
            position = end;
        }
        return null;
    }

    /**
     * Prefixes are uniform, so the distance from one to the target says how many entries away the target is. That takes
     * about four probes where bisection takes twenty. Bisection takes over if keys were chosen to defeat it.
     */
    private int find(long prefix) {
        int low = 0;
        int high = entries - 1;
        long target = prefix >>> Integer.SIZE;
        long guess = (target * entries) >>> Integer.SIZE;
        for (int probes = 0; low <= high; probes++) {
            int at = probes < MAX_GUESSES ? (int) Math.max(low, Math.min(high, guess)) : (low + high) >>> 1;
            long found = prefix(at);
            if (found == prefix) {
                return at;
            }
            if (Long.compareUnsigned(found, prefix) < 0) {
                low = at + 1;
            } else {
                high = at - 1;
            }
            guess = at + (((target - (found >>> Integer.SIZE)) * entries + (1L << 31)) >> Integer.SIZE);
        }
        return -1;
    }

    void forEach(Snapshot.Visitor visitor) throws IOException {
        int position = 0;
        while (position < data.capacity()) {
            int records = groupSize(position);
            position += GROUP_HEADER_BYTES;
            for (int i = 0; i < records; i++) {
                int end = recordEnd(position);
                visitor.visit(key(position), value(position));
                position = end;
            }
        }
    }

    /** Proves that a look-up would find every record, and returns their number. */
    long verify(KeyCheck check) throws StoreException {
        long keys = 0;
        int position = 0;
        for (int entry = 0; entry < entries; entry++) {
            long prefix = prefix(entry);
            if (offset(entry) != position || (entry > 0 && Long.compareUnsigned(prefix(entry - 1), prefix) >= 0)) {
                throw damaged(position);
            }
            int records = groupSize(position);
            position += GROUP_HEADER_BYTES;
            for (int i = 0; i < records; i++) {
                int end = recordEnd(position);
                byte[] key = key(position);
                if (Routing.prefix(key) != prefix) {
                    throw damaged(position);
                }
                check.check(key, prefix);
                position = end;
            }
            keys += records;
        }
        if (position != data.capacity() || index.capacity() % ENTRY_BYTES != 0) {
            throw damaged(position);
        }
        return keys;
    }

    private long prefix(int entry) {
        return index.getLong(entry * ENTRY_BYTES);
    }

    private int offset(int entry) {
        return index.getInt(entry * ENTRY_BYTES + Long.BYTES);
    }

    private int groupSize(int position) throws StoreException {
        int records = position < 0 || position > data.capacity() - GROUP_HEADER_BYTES ? 0 : data.getShort(position);
        if (records < 1) {
            throw damaged(position);
        }
        return records;
    }

    /** Checks a record's lengths before anything is allocated for them. */
    private int recordEnd(int position) throws StoreException {
        if (position > data.capacity() - RECORD_HEADER_BYTES) {
            throw damaged(position);
        }
        long end = (long) position
                + RECORD_HEADER_BYTES
                + Integer.toUnsignedLong(data.getInt(position))
                + Integer.toUnsignedLong(data.getInt(position + Integer.BYTES));
        if (end > data.capacity()) {
            throw damaged(position);
        }
        return (int) end;
    }

    private byte[] key(int position) {
        byte[] key = new byte[data.getInt(position)];
        data.get(position + RECORD_HEADER_BYTES, key);
        return key;
    }

    private byte[] value(int position) {
        byte[] value = new byte[data.getInt(position + Integer.BYTES)];
        data.get(position + RECORD_HEADER_BYTES + data.getInt(position), value);
        return value;
    }

    private StoreException damaged(int position) {
        return StoreErrors.failed(
                dataFile.getFileName() + " or its index is damaged near byte " + position + " of the data");
    }

    void unmap() {
        Mapping.unmap(index);
        Mapping.unmap(data);
    }
}
