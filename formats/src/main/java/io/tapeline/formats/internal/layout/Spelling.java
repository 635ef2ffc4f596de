package io.tapeline.formats.internal.layout;

import java.util.Collection;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a mistyped word was meant to be. */
final class Spelling {
    private Spelling() {}

    static String nearest(String typed, Collection<String> known) {
        return known.stream()
                .min(Comparator.comparingInt(word -> distance(typed, word)))
                .orElse("");
    }

    static int distance(String one, String other) {
        return LevenshteinDistance.getDefaultInstance().apply(Column.simplify(one), Column.simplify(other));
    }
}
