package io.tapeline.pipelines.internal.store;

import io.tapeline.store.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/** Packs pairs into blocks by partition, so that the runner shuffles one element for hundreds of pairs. */
final class PairBlocks {
    private static final int BLOCK_BYTES = 1 << 17;
    private static final int HELD_BYTES = 16 << 20;

    private final Map<Integer, ByteArrayOutputStream> blocks = new HashMap<>();
    private final ByteBuffer lengths = ByteBuffer.allocate(2 * Integer.BYTES);
    private long held;

    void add(int partition, byte[] key, byte[] value, Consumer<KV<Integer, byte[]>> out) {
        ByteArrayOutputStream block = blocks.computeIfAbsent(partition, each -> new ByteArrayOutputStream());
        held -= block.size();
        block.writeBytes(lengths.clear().putInt(key.length).putInt(value.length).array());
        block.writeBytes(key);
        block.writeBytes(value);
        if (block.size() >= BLOCK_BYTES) {
            blocks.remove(partition);
            out.accept(KV.of(partition, block.toByteArray()));
        } else {
            held += block.size();
        }
        if (held >= HELD_BYTES) {
            flush(out);
        }
    }

    void flush(Consumer<KV<Integer, byte[]>> out) {
        blocks.forEach((partition, block) -> out.accept(KV.of(partition, block.toByteArray())));
        blocks.clear();
        held = 0;
    }

    static void read(byte[] block, Snapshot.Visitor sink) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(block);
        while (in.hasRemaining()) {
            byte[] key = new byte[in.getInt()];
            byte[] value = new byte[in.getInt()];
            in.get(key).get(value);
            sink.visit(key, value);
        }
    }
}
