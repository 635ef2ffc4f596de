package io.tapeline.pipelines.internal;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.internal.wire.Block;
import java.nio.ByteBuffer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.values.KV;

/** The {@link Block}s that carry packed sums, tallies and corrections through shuffles. */
public final class Blocks {
    private Blocks() {}

    public static Block of(long order, Packed.Writer contents) {
        return new Block(order, ByteBuffer.wrap(contents.toArray()));
    }

    public static byte[] bytes(Block block) {
        byte[] bytes = new byte[block.getBytes().remaining()];
        block.getBytes().duplicate().get(bytes);
        return bytes;
    }

    public static Packed.Reader reader(Block block) {
        return new Packed.Reader(bytes(block));
    }

    public static Coder<Block> coder() {
        return AvroCoder.specific(Block.class);
    }

    public static Coder<KV<String, Block>> keyedCoder() {
        return KvCoder.of(StringUtf8Coder.of(), coder());
    }
}
