package io.tapeline.workflows.internal.daily;

import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Decides when a file that was removed or overwritten stops counting as archived, and is forgotten. */
record GoneFiles(FileRegister register, Inventory inventory, Consumer<String> remarks) {
    /** Taking away or mending the file that got a day blocked undoes all of it that no validate has passed. */
    void forgetCausesOf(Set<LocalDate> blocked) throws IOException {
        Sources sources = new Sources(register.files());
        for (KnownFile file : gone()) {
            Set<LocalDate> caused = new TreeSet<>(blocked);
            caused.retainAll(file.ownDays());
            caused.removeAll(file.cleared());
            if (file.hasOnlyCorrections()) {
                // New trades are the likelier cause, and a sound correction must not be lost over them.
                caused.removeIf(date -> sources.tradesOf(date).stream()
                        .anyMatch(trades -> !trades.cleared().contains(date)));
            }
            if (!caused.isEmpty()) {
                Set<LocalDate> unchecked = file.days();
                unchecked.removeAll(file.cleared());
                register.forget(file, unchecked, unchecked);
                remarks.accept("forgot " + file.seen().file().name() + " as it was when it got " + Dates.brief(caused)
                        + " blocked, and what it gave " + Dates.brief(unchecked));
            }
        }
    }

    /** A trade file's corrections go with the last of its days, so dropping one day spares later days' files. */
    void drop(Set<LocalDate> dropped) throws IOException {
        for (KnownFile file : gone()) {
            if (Collections.disjoint(file.ownDays(), dropped)) {
                continue;
            }
            Set<LocalDate> corrected = new TreeSet<>(file.corrections().days());
            if (file.hasOnlyCorrections()) {
                corrected.retainAll(dropped);
            } else if (!dropped.containsAll(file.ownDays())) {
                corrected.clear();
            }
            register.forget(file, dropped, corrected);
            if (!corrected.isEmpty()) {
                remarks.accept("forgot the corrections to " + Dates.brief(corrected) + " that were in "
                        + file.seen().file().name());
            }
        }
    }

    private List<KnownFile> gone() {
        return register.files().stream()
                .filter(file -> inventory.lacks(file.seen()))
                .toList();
    }
}
