package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a user should know about the files of a run that succeeded. */
public final class Remarks {

    private Remarks() {}

    /** Short phrases, for the summary line. */
    public static List<String> about(List<FileReport> reports) {
        List<String> remarks = new ArrayList<>();
        int titles = reports.stream()
                .mapToInt(report -> report.plan().shape().preamble().titles())
                .sum();
        if (titles > 0) {
            remarks.add(Phrases.plural(titles, "title line") + " skipped");
        }
        files(reports, FileReport::unterminated)
                .ifPresent(
                        names -> remarks.add("no newline ends the last line of " + names + ", which may be cut short"));
        files(
                        reports,
                        report -> lacks(report, Field.INSTRUMENT)
                                && !report.plan().shape().header().isEmpty())
                .ifPresent(names -> remarks.add("the file's name stands for the instrument in " + names));
        files(reports, report -> lacks(report, Field.VOLUME))
                .ifPresent(names -> remarks.add("no volume column in " + names));
        long orphans = corrections(reports, Correction.Outcome.NO_ORIGINAL).count();
        if (orphans > 0) {
            remarks.add(Phrases.plural(orphans, "cancellation") + " had no original");
        }
        List<String> strays = corrections(reports, Correction.Outcome.DAY_NOT_READ)
                .map(stray -> Cells.shown(stray.instrument()) + " on " + stray.date())
                .toList();
        if (!strays.isEmpty()) {
            remarks.add(Phrases.plural(strays.size(), "correction") + " to a day that was not read: "
                    + Phrases.few(strays.stream().distinct().toList()));
        }
        return remarks;
    }

    /** The same, and where the bad lines are if there were any. */
    public static List<String> about(List<FileReport> reports, String rejectsFile) {
        List<String> remarks = about(reports);
        if (LineCounts.total(reports).rejected() > 0) {
            remarks.add("rejected lines are in " + rejectsFile);
        }
        return remarks;
    }

    /** Some feeds give a name's case a meaning, and some people type it as it comes. */
    public static Optional<String> aboutNames(List<String> instruments) {
        List<String> alike = instruments.stream()
                .sorted()
                .collect(Collectors.groupingBy(
                        name -> name.toUpperCase(Locale.ROOT),
                        TreeMap::new,
                        Collectors.mapping(Cells::shown, Collectors.toList())))
                .values()
                .stream()
                .filter(names -> names.size() > 1)
                .map(names -> String.join("/", names))
                .toList();
        return alike.isEmpty()
                ? Optional.empty()
                : Optional.of("names that differ only in case are kept apart: " + Phrases.few(alike));
    }

    private static boolean lacks(FileReport report, Field field) {
        return report.lines().used() > 0 && !report.plan().shape().columns().has(field);
    }

    private static Stream<Correction> corrections(List<FileReport> reports, Correction.Outcome outcome) {
        return reports.stream()
                .flatMap(report -> report.corrections().stream())
                .filter(correction -> correction.outcome() == outcome);
    }

    private static Optional<String> files(List<FileReport> reports, Predicate<FileReport> concerned) {
        List<String> names = reports.stream()
                .filter(concerned)
                .map(report -> Cells.shown(report.plan().file().name()))
                .toList();
        return names.isEmpty() ? Optional.empty() : Optional.of(Phrases.few(names));
    }
}
