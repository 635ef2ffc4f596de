package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.scan.LineCounts;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A file that has been read.
 *
 * @param cleared the days for which it, or a file that it replaced, has been through a validate that passed
 */
record KnownFile(Sighting seen, Reading reading, Corrections corrections, SortedSet<LocalDate> cleared) {
    /**
     * What a file was found to hold.
     *
     * @param settings a digest of those that it was read with; empty if it must be read again whatever they are
     * @param days the days that it has trades of, or, with no trades at all, the day that it is named for
     */
    record Reading(String settings, LineCounts lines, SortedSet<LocalDate> days, List<String> remarks) {}

    /** The days that its cancellations and amendments bear on, and the name under which those lines are kept. */
    record Corrections(SortedSet<LocalDate> days, String keptAs) {
        static final Corrections NONE = new Corrections(new TreeSet<>(), "");
    }

    KnownFile seenAs(Sighting now) {
        return new KnownFile(now, reading, corrections, cleared);
    }

    KnownFile asCleared() {
        return new KnownFile(seen, reading, corrections, days());
    }

    /** No longer a source of some days' trades. If it comes back, it is read again. */
    KnownFile without(Collection<LocalDate> days, Corrections remaining) {
        SortedSet<LocalDate> rest = new TreeSet<>(reading.days);
        rest.removeAll(days);
        return new KnownFile(seen, new Reading("", reading.lines, rest, reading.remarks), remaining, cleared);
    }

    /** A new set of all the days that depend on it. */
    SortedSet<LocalDate> days() {
        SortedSet<LocalDate> days = new TreeSet<>(reading.days);
        days.addAll(corrections.days);
        return days;
    }

    boolean hasOnlyCorrections() {
        return reading.days.isEmpty();
    }

    /** The days that it is a file of: those of its trades, or else those that it corrects. */
    SortedSet<LocalDate> ownDays() {
        return hasOnlyCorrections() ? corrections.days : reading.days;
    }
}
