package io.tapeline.formats.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.formats.internal.layout.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the general parser makes of a field's bytes, so that a repeated instrument, date or flag costs one
 * probe. The fast scanner thus has no opinion of its own about any of them.
 */
final class FieldCache<T> {
    private final Reading<T> reading;
    private final UnaryOperator<String> tidying;

    /** Keyed by the bytes themselves, padded with zeros. A field that was split fast has no zero byte of its own. */
    private final WordTable<Optional<T>> shortFields = new WordTable<>();

    private final Map<String, Optional<T>> longFields = new HashMap<>();

    /** The general parser's view of one tidied cell. */
    interface Reading<T> {
        T of(String cell) throws Rejection;
    }

    FieldCache(Reading<T> reading) {
        this(reading, Cells::tidy);
    }

    private FieldCache(Reading<T> reading, UnaryOperator<String> tidying) {
        this.reading = reading;
        this.tidying = tidying;
    }

    /** For a part of a field, whose padding counts. */
    static <T> FieldCache<T> untidied(Reading<T> reading) {
        return new FieldCache<>(reading, UnaryOperator.identity());
    }

    /** Null if the general parser rejects the field. */
    @Nullable
    T get(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length > 2 * Long.BYTES) {
            return longFields
                    .computeIfAbsent(new String(bytes, from, length, UTF_8), this::read)
                    .orElse(null);
        }
        long first = Words.first(Words.at(bytes, from), length);
        long second = length > Long.BYTES ? Words.first(Words.at(bytes, from + Long.BYTES), length - Long.BYTES) : 0;
        Optional<T> known = shortFields.get(first, second);
        if (known == null) {
            known = read(new String(bytes, from, length, UTF_8));
            shortFields.put(first, second, known);
        }
        return known.orElse(null);
    }

    private Optional<T> read(String field) {
        try {
            return Optional.of(reading.of(tidying.apply(field)));
        } catch (Rejection rejected) {
            return Optional.empty();
        }
    }
}
