package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.pipelines.internal.daily.CorrectionLines;
import java.time.LocalDate;
import java.util.Collections;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * A file that was just read whole, and how much it replaces of an earlier one with its key. Some feeds use one name for
 * every day, so whatever it does not replace stands as if it were archived.
 */
record Successor(Sighting file, FileReport report, CorrectionLines corrections) {
    /** The days that it has trades of, or, if it holds nothing, the day that it is named for. */
    NavigableSet<LocalDate> days() {
        NavigableSet<LocalDate> days = new TreeSet<>(report.days());
        if (days.isEmpty() && corrections.lines().isEmpty()) {
            report.plan().dateInName().ifPresent(days::add);
        }
        return days;
    }

    boolean follows(KnownFile earlier) {
        return earlier.seen().key().equals(file.key());
    }

    /** The days of which it replaces the earlier file's trades. */
    Set<LocalDate> replacedDays(KnownFile earlier) {
        Set<LocalDate> replaced = new TreeSet<>(earlier.reading().days());
        if (!replacesAllOf(earlier)) {
            replaced.retainAll(days());
        }
        return replaced;
    }

    /**
     * Whether it is a later state of the earlier file, and not another day's file. If so, it replaces all corrections.
     *
     * @param theirs the earlier file's lines, which matter only if it has no trades
     */
    boolean replaces(KnownFile earlier, CorrectionLines theirs) {
        if (replacesAllOf(earlier)) {
            return true;
        }
        return earlier.hasOnlyCorrections()
                ? report.plan().dateInName().isPresent()
                        || corrections.daysSent().containsAll(theirs.daysSent())
                : !Collections.disjoint(earlier.reading().days(), days());
    }

    private boolean replacesAllOf(KnownFile earlier) {
        return earlier.seen().equals(file)
                || report.plan()
                        .dateInName()
                        .filter(date -> report.days().contains(date))
                        .isPresent();
    }
}
