package io.tapeline.workflows.internal.daily;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which files each day depends on. A day exists for as long as some file has trades of it. */
final class Sources {
    private final Map<LocalDate, List<KnownFile>> trades = new TreeMap<>();
    private final Map<LocalDate, List<KnownFile>> corrections = new TreeMap<>();

    Sources(Collection<KnownFile> files) {
        for (KnownFile file : files) {
            file.reading().days().forEach(date -> add(trades, date, file));
            file.corrections().days().forEach(date -> add(corrections, date, file));
        }
    }

    private static void add(Map<LocalDate, List<KnownFile>> byDate, LocalDate date, KnownFile file) {
        byDate.computeIfAbsent(date, first -> new ArrayList<>()).add(file);
    }

    /** In order. */
    Set<LocalDate> days() {
        return trades.keySet();
    }

    List<KnownFile> tradesOf(LocalDate date) {
        return trades.getOrDefault(date, List.of());
    }

    List<KnownFile> correctionsTo(LocalDate date) {
        return corrections.getOrDefault(date, List.of());
    }

    Stream<KnownFile> all(LocalDate date) {
        return Stream.concat(tradesOf(date).stream(), correctionsTo(date).stream())
                .distinct();
    }

    List<String> identities(LocalDate date) {
        return all(date).map(file -> file.seen().identity()).sorted().toList();
    }

    /** The files with trades of a day that are not among these. */
    List<KnownFile> lacking(LocalDate date, Set<Sighting> available) {
        return tradesOf(date).stream()
                .filter(file -> !available.contains(file.seen()))
                .toList();
    }
}
