package io.tapeline.pipelines.internal.scan;

import io.tapeline.pipelines.internal.layout.Words;
import org.jspecify.annotations.Nullable;

/** A hash table whose keys are pairs of words, so that a look-up needs no object for its key. */
final class WordTable<T> {
    private long[] keys = new long[2 * 16];
    private @Nullable Object[] values = new Object[16];
    private int size;

    @SuppressWarnings("unchecked") // Only put stores values.
    @Nullable
    T get(long first, long second) {
        return (T) values[slot(first, second)];
    }

    /** The key must be new. */
    void put(long first, long second, T value) {
        // A sparse table keeps nearly every look-up to one probe, and so keeps its branch predictable.
        if (++size * 8 > values.length) {
            long[] oldKeys = keys;
            @Nullable Object[] oldValues = values;
            keys = new long[2 * oldKeys.length];
            values = new Object[2 * oldValues.length];
            for (int slot = 0; slot < oldValues.length; slot++) {
                Object old = oldValues[slot];
                if (old != null) {
                    place(oldKeys[2 * slot], oldKeys[2 * slot + 1], old);
                }
            }
        }
        place(first, second, value);
    }

    private void place(long first, long second, Object value) {
        int slot = slot(first, second);
        keys[2 * slot] = first;
        keys[2 * slot + 1] = second;
        values[slot] = value;
    }

    /** The slot that has the key, or the empty one where it belongs. */
    private int slot(long first, long second) {
        int mask = values.length - 1;
        int slot = (int) (Words.mix(Words.mix(first) ^ second) >>> 40) & mask;
        while (((keys[2 * slot] ^ first) | (keys[2 * slot + 1] ^ second)) != 0 && values[slot] != null) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
