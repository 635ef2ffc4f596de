package io.tapeline.workflows.internal.daily;

import static java.util.Objects.requireNonNull;

import io.tapeline.pipelines.internal.daily.CorrectionLines;
import io.tapeline.pipelines.internal.daily.DailyJob;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What one job reads: the fresh files, the other files with trades of the days expected to change, and the kept
 * corrections to those days.
 */
final class Round {
    private final Set<LocalDate> days = new TreeSet<>();
    private final Set<Sighting> whole = new HashSet<>();
    private final Map<Sighting, CorrectionLines> corrections = new HashMap<>();

    /** Passes over an expected day unless every file with trades of it is readable. */
    Round(
            Map<Sighting, CorrectionLines> fresh,
            Set<LocalDate> expected,
            List<KnownFile> known,
            Set<Sighting> readable,
            DailyHome home)
            throws IOException {
        whole.addAll(fresh.keySet());
        corrections.putAll(fresh);
        // A fresh file most likely replaces the one that had its key. If it does not, a second round makes up for it.
        Set<String> replaced = fresh.keySet().stream().map(Sighting::key).collect(Collectors.toSet());
        Sources sources = new Sources(known.stream()
                .filter(file -> !replaced.contains(file.seen().key()))
                .toList());
        for (LocalDate date : expected) {
            if (sources.lacking(date, readable).isEmpty()) {
                days.add(date);
                sources.tradesOf(date).forEach(file -> whole.add(file.seen()));
                for (KnownFile file : sources.all(date).toList()) {
                    if (!corrections.containsKey(file.seen())) {
                        corrections.put(file.seen(), home.corrections(file.corrections()));
                    }
                }
            }
        }
    }

    boolean isEmpty() {
        return whole.isEmpty();
    }

    /** In the order of {@link #inputs}, which is the one that the batch commands would read them in. */
    List<Sighting> files() {
        return corrections.keySet().stream()
                .sorted(Comparator.comparing(Sighting::key).thenComparing(Sighting::sha256))
                .toList();
    }

    List<DailyJob.Input> inputs() {
        List<DailyJob.Input> inputs = new ArrayList<>();
        for (Sighting file : files()) {
            inputs.add(new DailyJob.Input(
                    file.file(), readsWhole(file) ? null : correctionsIn(file).fileFor(days)));
        }
        return inputs;
    }

    boolean readsWhole(Sighting file) {
        return whole.contains(file);
    }

    CorrectionLines correctionsIn(Sighting file) {
        return requireNonNull(corrections.get(file));
    }

    /** Whether the job saw all of a day's trades and corrections. Its results for any other day are partial. */
    boolean covers(LocalDate date, Sources sources) {
        return sources.lacking(date, whole).isEmpty()
                && sources.correctionsTo(date).stream()
                        .map(KnownFile::seen)
                        .allMatch(file -> readsWhole(file) || (days.contains(date) && corrections.containsKey(file)));
    }
}
