package io.tapeline.pipelines.internal;

import io.tapeline.pipelines.internal.wire.Block;
import java.util.Comparator;
import java.util.Iterator;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Merges blocks that each hold a sorted run. A block is opened only when the merge reaches it, so memory follows how
 * many runs overlap, and not how many there are.
 */
public final class RunMerge<T> {
    private final Iterator<Block> unopened;
    private final Function<Block, Iterator<T>> opener;
    private final ToLongFunction<T> blockOrder;
    private final PriorityQueue<Head<T>> open;
    private @Nullable Block waiting;

    private record Head<T>(T item, Iterator<T> rest) {}

    /**
     * Begins a merge.
     *
     * @param blocks sorted by their order
     * @param blockOrder the order of a block that starts with an item
     */
    public RunMerge(
            Iterator<Block> blocks,
            Function<Block, Iterator<T>> opener,
            Comparator<T> order,
            ToLongFunction<T> blockOrder) {
        this.unopened = blocks;
        this.opener = opener;
        this.blockOrder = blockOrder;
        open = new PriorityQueue<>(Comparator.comparing(Head::item, order));
        waiting = blocks.hasNext() ? blocks.next() : null;
    }

    /** Null at the end. */
    public @Nullable T next() {
        while (waiting != null
                && (open.isEmpty() || waiting.getOrder() <= blockOrder.applyAsLong(open.element().item))) {
            offerNext(opener.apply(waiting));
            waiting = unopened.hasNext() ? unopened.next() : null;
        }
        Head<T> head = open.poll();
        if (head == null) {
            return null;
        }
        offerNext(head.rest);
        return head.item;
    }

    private void offerNext(Iterator<T> run) {
        if (run.hasNext()) {
            open.add(new Head<>(run.next(), run));
        }
    }
}
