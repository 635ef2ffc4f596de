package io.tapeline.pipelines.internal;

import static java.util.Objects.requireNonNull;

import io.tapeline.pipelines.internal.wire.Block;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands blocks back sorted by their order, keeping on local disk whatever exceeds a fixed share of memory.
 *
 * <p>A runner gives a key's values in any order, once, and there may be more of them than the heap holds.
 */
public final class Spool implements Closeable {
    private static final long MEMORY_BYTES = 16 << 20;

    private final List<Entry> entries = new ArrayList<>();
    private long heldBytes;
    private @Nullable FileChannel overflow;

    /** The bytes are held, or else in the overflow file. */
    private record Entry(long order, @Nullable ByteBuffer held, long offset, int length) {}

    public void add(Block block) throws IOException {
        ByteBuffer bytes = block.getBytes().duplicate();
        if (heldBytes + bytes.remaining() <= MEMORY_BYTES) {
            heldBytes += bytes.remaining();
            entries.add(new Entry(block.getOrder(), bytes, 0, bytes.remaining()));
            return;
        }
        if (overflow == null) {
            // The file is unlinked as it opens, so not even kill -9 leaves it behind.
            overflow = FileChannel.open(
                    Files.createTempFile("tapeline-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        entries.add(new Entry(block.getOrder(), null, overflow.position(), bytes.remaining()));
        while (bytes.hasRemaining()) {
            overflow.write(bytes);
        }
    }

    public void addAll(Iterable<Block> blocks) throws IOException {
        for (Block block : blocks) {
            add(block);
        }
    }

    /** Loads each block only when it is reached. Its buffer wraps a whole array. */
    public Iterator<Block> sorted() {
        entries.sort(Comparator.comparingLong(Entry::order));
        return entries.stream().map(this::load).iterator();
    }

    private Block load(Entry entry) {
        ByteBuffer bytes = ByteBuffer.allocate(entry.length);
        if (entry.held != null) {
            bytes.put(entry.held.duplicate());
        }
        try {
            while (bytes.hasRemaining()) {
                if (requireNonNull(overflow).read(bytes, entry.offset + bytes.position()) < 0) {
                    throw new EOFException("a temporary file was cut short");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Block(entry.order, bytes.flip());
    }

    @Override
    public void close() throws IOException {
        if (overflow != null) {
            overflow.close();
        }
    }
}
