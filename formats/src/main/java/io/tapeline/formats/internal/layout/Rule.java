package io.tapeline.formats.internal.layout;

import java.io.Serializable;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** One entry of {@code keep}, {@code drop}, {@code cancel} or {@code amend}. Its values are in upper case. */
record Rule(Action action, Column column, Set<String> values) implements Serializable {
    private static final Pattern BETWEEN_FLAGS = Pattern.compile("[^\\p{L}\\p{N}]+");

    enum Action {
        KEEP,
        DROP,
        AMEND,
        CANCEL;

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }

        boolean corrects() {
            return this == AMEND || this == CANCEL;
        }
    }

    /** A flag may also stand in a list, such as {@code ALGO;AMND;}. */
    boolean matches(String cell) {
        String value = cell.toUpperCase(Locale.ROOT);
        return values.contains(value)
                || (action.corrects() && BETWEEN_FLAGS.splitAsStream(value).anyMatch(values::contains));
    }
}
