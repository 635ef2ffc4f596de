package io.tapeline.pipelines.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.tapeline.pipelines.internal.wire.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpoolTest {
    @Test
    void blocksComeBackWholeAndInOrderFromMemoryAndDisk() throws IOException {
        List<Integer> orders = new ArrayList<>(IntStream.range(0, 40).boxed().toList());
        Collections.shuffle(orders, new Random(1));
        List<Long> seen = new ArrayList<>();
        try (Spool spool = new Spool()) {
            for (int order : orders) {
                spool.add(new Block((long) order, ByteBuffer.wrap(megabyte(order))));
            }
            spool.sorted().forEachRemaining(block -> {
                assertThat(Arrays.equals(Blocks.bytes(block), megabyte(block.getOrder())))
                        .isTrue();
                seen.add(block.getOrder());
            });
        }
        assertThat(seen).hasSize(40).isSorted();
    }

    private static byte[] megabyte(long seed) {
        byte[] bytes = new byte[1 << 20];
        new SplittableRandom(seed).nextBytes(bytes);
        return bytes;
    }
}
