package io.tapeline.workflows.internal.daily;

import io.tapeline.workflows.internal.tape.Tape;
import io.tapeline.workflows.internal.tape.TapeDays;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Lets go of the trades of old days, once their numbers are being served. */
record Prune(DailySettings settings, DailyHome home, Consumer<String> out) {
    void run() throws IOException {
        State state = home.state();
        int beyond = state.days().size() - settings.tradeDays();
        if (beyond <= 0) {
            return;
        }
        Versions versions = new Versions(home, Target.of(settings.parameters()));
        Contents served = versions.contents(versions.served());
        SortedSet<LocalDate> old = state.days().entrySet().stream()
                .limit(beyond)
                .filter(day -> day.getValue().result().equals(served.days().get(day.getKey()))
                        && !state.last().setAside().contains(day.getKey()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
        Tape tape = settings.tape().read();
        if (tape.version() != state.last().tapeVersion()) {
            // It has changed since these days were computed.
            return;
        }
        Tape pruned = settings.tape().commit(tape, tape.pruned(old, settings.market()));
        SortedSet<LocalDate> frozen = new TapeDays(pruned, settings.market()).frozen();
        old.removeIf(date -> !frozen.contains(date) || state.last().frozen().contains(date));
        home.save(state.after(state.last().onTape(pruned.version(), frozen)));
        if (!old.isEmpty()) {
            out.accept("froze " + Dates.brief(old) + ", whose trades are no longer kept");
        }
    }
}
