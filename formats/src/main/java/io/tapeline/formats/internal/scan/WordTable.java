package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.layout.Words;
import org.jspecify.annotations.Nullable;

/** A hash table whose keys are pairs of words, so that a look-up needs no object for its key. */
final class WordTable<T> {
    private @Nullable Entry<T>[] slots = newSlots(16);
    private int size;

    private record Entry<T>(
            long first, long second, T value, @Nullable Entry<T> next) {}

    @Nullable
    T get(long first, long second) {
        Entry<T> entry = slots[slot(first, second)];
        while (entry != null && ((entry.first ^ first) | (entry.second ^ second)) != 0) {
            entry = entry.next;
        }
        return entry == null ? null : entry.value;
    }

    /** The key must be new. */
    void put(long first, long second, T value) {
        // A sparse table keeps nearly every look-up to one probe, and so keeps its branch predictable.
        if (++size * 8 > slots.length) {
            @Nullable Entry<T>[] old = slots;
            slots = newSlots(2 * old.length);
            for (Entry<T> chain : old) {
                for (Entry<T> entry = chain; entry != null; entry = entry.next) {
                    append(entry.first, entry.second, entry.value);
                }
            }
        }
        append(first, second, value);
    }

    private void append(long first, long second, T value) {
        int slot = slot(first, second);
        slots[slot] = withLast(slots[slot], new Entry<>(first, second, value, null));
    }

    /** Keys that came early are likely the common ones, and stay in front. */
    private static <T> Entry<T> withLast(@Nullable Entry<T> chain, Entry<T> last) {
        return chain == null ? last : new Entry<>(chain.first, chain.second, chain.value, withLast(chain.next, last));
    }

    private int slot(long first, long second) {
        return (int) (Words.mix(Words.mix(first) ^ second) >>> 36) & (slots.length - 1);
    }

    @SuppressWarnings("unchecked") // Java cannot make an array of a generic type.
    private static <T> @Nullable Entry<T>[] newSlots(int count) {
        return (Entry<T>[]) new Entry<?>[count];
    }
}
