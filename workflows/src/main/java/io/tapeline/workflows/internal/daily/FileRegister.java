package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.internal.daily.CorrectionLines;
import io.tapeline.pipelines.internal.job.Remarks;
import io.tapeline.pipelines.internal.scan.FileReport;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.ListIterator;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Keeps the list of known files true as files are read, replaced and forgotten. */
record FileRegister(List<KnownFile> files, DailyHome home, String settings) {
    /** Notes a file that was read whole. */
    void read(Sighting file, FileReport report, CorrectionLines corrections) throws IOException {
        NavigableSet<LocalDate> days = new TreeSet<>(report.days());
        if (days.isEmpty() && corrections.lines().isEmpty()) {
            report.plan().dateInName().ifPresent(days::add);
        }
        boolean cleared = false;
        for (ListIterator<KnownFile> known = files.listIterator(); known.hasNext(); ) {
            KnownFile earlier = known.next();
            if (!earlier.seen().key().equals(file.key())) {
                continue;
            }
            // One that shares no day was an earlier day's file of the same name, and stands as if it were archived.
            if (earlier.seen().equals(file) || earlier.feedsNoDay()) {
                cleared |= earlier.cleared();
                known.remove();
            } else if (!Collections.disjoint(earlier.reading().days(), days)) {
                cleared |= earlier.cleared();
                strip(known, earlier.without(days, KnownFile.Corrections.NONE));
            }
        }
        var reading = new KnownFile.Reading(settings, report.lines(), days, Remarks.about(List.of(report)));
        files.add(new KnownFile(file, reading, keep(corrections), cleared));
    }

    /** Notes that a file's corrections were found to bear on more days than was known. */
    void tie(Sighting file, CorrectionLines corrections) throws IOException {
        KnownFile.Corrections kept = keep(corrections);
        files.replaceAll(known ->
                known.seen().equals(file) ? new KnownFile(file, known.reading(), kept, known.cleared()) : known);
    }

    /** Forgets that some of the files have trades of some days. Their corrections are kept. */
    void forget(Set<LocalDate> days, Predicate<KnownFile> which) {
        for (ListIterator<KnownFile> known = files.listIterator(); known.hasNext(); ) {
            KnownFile file = known.next();
            if (which.test(file) && !Collections.disjoint(file.reading().days(), days)) {
                strip(known, file.without(days, file.corrections()));
            }
        }
    }

    private static void strip(ListIterator<KnownFile> known, KnownFile rest) {
        if (rest.feedsNoDay()) {
            known.remove();
        } else {
            known.set(rest);
        }
    }

    private KnownFile.Corrections keep(CorrectionLines corrections) throws IOException {
        return corrections.lines().isEmpty()
                ? KnownFile.Corrections.NONE
                : new KnownFile.Corrections(corrections.days(), home.keep(corrections));
    }
}
