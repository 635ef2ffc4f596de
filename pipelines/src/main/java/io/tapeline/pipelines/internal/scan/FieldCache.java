package io.tapeline.pipelines.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.layout.Rejection;
import io.tapeline.pipelines.internal.layout.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the general parser makes of a field's bytes, so that a repeated instrument, date or flag costs one
 * probe. The fast scanner thus has no opinion of its own about any of them.
 */
final class FieldCache<T> {
    private static final int INLINE_BYTES = 2 * Long.BYTES;

    private final Reading<T> reading;
    private List<@Nullable Entry<T>> slots = emptySlots(16);
    private int size;

    /** The general parser's view of one tidied cell. */
    interface Reading<T> {
        T of(String cell) throws Rejection;
    }

    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared with equals.
    private record Entry<T>(
            long first,
            long second,
            int length,
            byte[] key,
            @Nullable T value) {}

    FieldCache(Reading<T> reading) {
        this.reading = reading;
    }

    /** Null if the general parser rejects the field. */
    @Nullable
    T get(byte[] bytes, int from, int to) {
        int length = to - from;
        long first = Words.first(Words.at(bytes, from), length);
        long second = length > Long.BYTES ? Words.first(Words.at(bytes, from + Long.BYTES), length - Long.BYTES) : 0;
        int mask = slots.size() - 1;
        for (int slot = hash(first, second, bytes, from, to) & mask; ; slot = (slot + 1) & mask) {
            Entry<T> entry = slots.get(slot);
            if (entry == null) {
                return learn(first, second, Arrays.copyOfRange(bytes, from, to));
            }
            if (entry.first == first
                    && entry.second == second
                    && entry.length == length
                    && (length <= INLINE_BYTES || Arrays.equals(entry.key, 0, length, bytes, from, to))) {
                return entry.value;
            }
        }
    }

    private static int hash(long first, long second, byte[] bytes, int from, int to) {
        long rest = to - from > INLINE_BYTES ? Words.at(bytes, to - Long.BYTES) : 0;
        return (int) (Words.mix(Words.mix(first) ^ second ^ Long.rotateLeft(rest, 29)) >>> 32);
    }

    private @Nullable T learn(long first, long second, byte[] key) {
        T value;
        try {
            value = reading.of(Cells.tidy(new String(key, UTF_8)));
        } catch (Rejection rejected) {
            value = null;
        }
        // A sparse table keeps nearly every look-up to one probe, and so keeps its branch predictable.
        if (++size * 8 > slots.size()) {
            List<@Nullable Entry<T>> old = slots;
            slots = emptySlots(2 * old.size());
            old.stream().filter(Objects::nonNull).forEach(this::place);
        }
        place(new Entry<>(first, second, key.length, key, value));
        return value;
    }

    private void place(Entry<T> entry) {
        int mask = slots.size() - 1;
        int slot = hash(entry.first, entry.second, entry.key, 0, entry.length) & mask;
        while (slots.get(slot) != null) {
            slot = (slot + 1) & mask;
        }
        slots.set(slot, entry);
    }

    private static <T> List<@Nullable Entry<T>> emptySlots(int count) {
        return new ArrayList<>(Collections.nCopies(count, null));
    }
}
