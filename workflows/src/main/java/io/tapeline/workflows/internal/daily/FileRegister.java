package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.scan.Remarks;
import io.tapeline.pipelines.internal.daily.CorrectionLines;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Keeps the list of known files true as files are read, replaced and forgotten.
 *
 * @param remarks told when an overwritten file can be taken in two ways, and which one was chosen
 */
record FileRegister(List<KnownFile> files, DailyHome home, String settings, Consumer<String> remarks) {
    /** Notes a file that was read whole. */
    void read(Successor now) throws IOException {
        SortedSet<LocalDate> cleared = new TreeSet<>();
        List<KnownFile> before = files.stream().filter(now::follows).toList();
        for (KnownFile earlier : before) {
            CorrectionLines theirs =
                    earlier.hasOnlyCorrections() ? home.corrections(earlier.corrections()) : CorrectionLines.NONE;
            boolean replaced = now.replaces(earlier, theirs);
            KnownFile rest = earlier.without(now.replacedDays(earlier), KnownFile.Corrections.NONE);
            if (replaced) {
                cleared.addAll(earlier.cleared());
                replace(earlier, rest);
            }
            // The ones before the last were spoken of when they were overwritten.
            if (earlier.equals(before.get(before.size() - 1))) {
                if (earlier.hasOnlyCorrections()) {
                    remarkOnCorrections(now, theirs.lessThoseIn(now.corrections()), replaced);
                } else if (replaced) {
                    remarkOnTrades(now, rest.reading().days());
                }
            }
        }
        var reading =
                new KnownFile.Reading(settings, now.report().lines(), now.days(), Remarks.about(List.of(now.report())));
        files.add(new KnownFile(now.file(), reading, keep(now.corrections()), cleared));
    }

    private void remarkOnTrades(Successor now, Set<LocalDate> standing) {
        if (!standing.isEmpty()) {
            remarks.accept(now.file().file().name() + " no longer has trades of " + Dates.brief(standing)
                    + keptUntilDropped(standing));
        }
    }

    private void remarkOnCorrections(Successor now, CorrectionLines missing, boolean undone) {
        if (!missing.lines().isEmpty()) {
            remarks.accept(now.file().file().name() + " no longer has "
                    + Phrases.plural(missing.lines().size(), "correction") + " to " + Dates.brief(missing.days())
                    + (undone ? ", now undone" : keptUntilDropped(missing.days())));
        }
    }

    private static String keptUntilDropped(Set<LocalDate> days) {
        return ", kept as if archived; if that is wrong, run with --drop " + Dates.typed(days);
    }

    /** Notes that a file's corrections were found to bear on more days than was known. */
    void tie(Sighting file, CorrectionLines corrections) throws IOException {
        KnownFile.Corrections kept = keep(corrections);
        files.replaceAll(known ->
                known.seen().equals(file) ? new KnownFile(file, known.reading(), kept, known.cleared()) : known);
    }

    /** Forgets a file's trades of some days, and its corrections to some days. */
    void forget(KnownFile file, Set<LocalDate> traded, Set<LocalDate> corrected) throws IOException {
        replace(
                file,
                file.without(traded, keep(home.corrections(file.corrections()).lessThoseTo(corrected))));
    }

    private void replace(KnownFile known, KnownFile rest) {
        int index = files.indexOf(known);
        if (rest.days().isEmpty()) {
            files.remove(index);
        } else {
            files.set(index, rest);
        }
    }

    private KnownFile.Corrections keep(CorrectionLines corrections) throws IOException {
        return corrections.lines().isEmpty()
                ? KnownFile.Corrections.NONE
                : new KnownFile.Corrections(corrections.days(), home.keep(corrections));
    }
}
