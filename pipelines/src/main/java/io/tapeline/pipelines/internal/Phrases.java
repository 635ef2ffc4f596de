package io.tapeline.pipelines.internal;

import java.util.List;

/** Counts and lists in messages. */
public final class Phrases {
    private static final int NAMED = 3;

    private Phrases() {}

    public static String plural(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    public static String few(List<String> names) {
        String first = String.join(", ", names.subList(0, Math.min(NAMED, names.size())));
        return names.size() > NAMED ? first + " and " + (names.size() - NAMED) + " more" : first;
    }
}
