package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.Packed;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.wire.Block;
import java.util.Comparator;
import java.util.Iterator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges sorted blocks into time order. It opens a block only on reaching it, so it holds about one of each run. */
final class ReplayMerge {
    private final Iterator<Block> unopened;
    private final PriorityQueue<Head> open =
            new PriorityQueue<>(Comparator.comparing(Head::record, Replayed.TIME_ORDER));
    private @Nullable Block waiting;

    private record Head(Replayed record, Packed.Reader rest) {}

    /** The blocks come by their order. */
    ReplayMerge(Iterator<Block> blocks) {
        unopened = blocks;
        waiting = blocks.hasNext() ? blocks.next() : null;
    }

    /** Null at the end. */
    @Nullable
    Replayed next() {
        while (waiting != null
                && (open.isEmpty()
                        || waiting.getOrder()
                                <= Replayed.blockOrder(open.element().record.time()))) {
            offerNext(Blocks.reader(waiting));
            waiting = unopened.hasNext() ? unopened.next() : null;
        }
        Head head = open.poll();
        if (head == null) {
            return null;
        }
        offerNext(head.rest);
        return head.record;
    }

    private void offerNext(Packed.Reader block) {
        if (block.hasMore()) {
            open.add(new Head(Replayed.read(block), block));
        }
    }
}
