package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.Phrases;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Words for the days that cannot be brought up to date, because a file with their trades has been archived. */
final class Waiting {
    private Waiting() {}

    static List<String> remarks(
            Set<LocalDate> behind, State state, Sources sources, Set<Sighting> readable, String settings) {
        List<String> remarks = new ArrayList<>();
        List<LocalDate> otherSettings = new ArrayList<>();
        for (LocalDate date : behind) {
            KnownDay day = state.days().get(date);
            List<String> used = day == null ? List.of() : day.sources();
            List<String> unused = sources.all(date)
                    .filter(file -> !used.contains(file.seen().identity()))
                    .map(file -> file.seen().file().name())
                    .sorted()
                    .toList();
            if (day != null && unused.isEmpty() && !day.settings().equals(settings)) {
                otherSettings.add(date);
                continue;
            }
            List<String> gone = sources.lacking(date, readable).stream()
                    .map(file -> file.seen().file().path())
                    .sorted()
                    .toList();
            remarks.add(date + " is not computed again until " + Phrases.few(gone) + " is back"
                    + (unused.isEmpty() ? "" : "; changes to it from " + Phrases.few(unused) + " are waiting")
                    + ". If the archived trades of that day are wrong, --drop " + date + " forgets them");
        }
        if (!otherSettings.isEmpty()) {
            remarks.add("earlier settings still apply to " + Dates.brief(otherSettings) + ", whose files are gone");
        }
        return remarks;
    }
}
