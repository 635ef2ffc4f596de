package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.internal.daily.DayResult;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Keeps what a rollback took back out of later versions, until it changes or an operator accepts it. */
final class Withdrawals {
    private final State state;
    private final Contents served;

    Withdrawals(State state, Contents served) {
        this.state = state;
        this.served = served;
    }

    /** Finds out whether the store has been rolled back since the last run, by whatever means. */
    void notice(Versions versions, Consumer<String> out) throws IOException {
        var rollback = new State.Rollback(versions.lastPublished(), versions.served());
        if (rollback.from() <= rollback.to() || state.rollbacksSeen().contains(rollback)) {
            return;
        }
        state.rollbacksSeen().add(rollback);
        out.accept("version " + rollback.from() + " was rolled back to version " + rollback.to());
        Map<LocalDate, DayResult> taken = versions.contents(rollback.from()).days();
        Set<LocalDate> dates = new TreeSet<>(taken.keySet());
        dates.addAll(served.days().keySet());
        for (LocalDate date : dates) {
            if (!Objects.equals(taken.get(date), served.days().get(date))) {
                state.withdrawn().put(date, new State.Withdrawn(rollback.from(), taken.get(date)));
            }
        }
    }

    /** The days that must stay as they are served. Says what will become of each withdrawn day. */
    Set<LocalDate> held(List<LocalDate> accepted, List<LocalDate> dropped, Consumer<String> remarks) {
        Set<LocalDate> unpublished = new TreeSet<>();
        Set<LocalDate> unremoved = new TreeSet<>();
        Map<String, List<LocalDate>> fates = new TreeMap<>();
        for (Map.Entry<LocalDate, State.Withdrawn> entry : new TreeMap<>(state.withdrawn()).entrySet()) {
            LocalDate date = entry.getKey();
            ComputedDay day = state.days().get(date);
            DayResult now = day == null ? null : day.result();
            DayResult withdrawn = entry.getValue().result();
            if (Objects.equals(now, served.days().get(date)) || (now == null && withdrawn != null)) {
                state.withdrawn().remove(date);
                continue;
            }
            boolean removes = withdrawn == null && (now == null || now.trades() == 0);
            String fate;
            if (accepted.contains(date) || dropped.contains(date)) {
                state.withdrawn().remove(date);
                fate = (accepted.contains(date) ? "accepted" : "dropped") + ", and will be "
                        + (removes ? "removed" : "published") + " again";
            } else if (removes) {
                unremoved.add(date);
                fate = "will NOT be removed again";
            } else if (now != null && withdrawn != null && repeats(now, withdrawn)) {
                unpublished.add(date);
                fate = "will NOT be published again";
            } else {
                fate = "changed since, and will be published again";
            }
            fates.computeIfAbsent(
                            "withdrawn with version " + entry.getValue().version() + ", " + fate,
                            first -> new ArrayList<>())
                    .add(date);
        }
        fates.forEach((fate, dates) -> remarks.accept(fate + ": " + Dates.brief(dates)));
        if (!unpublished.isEmpty()) {
            remarks.accept(
                    "to publish what was withdrawn, mend its files or run with --accept " + Dates.typed(unpublished));
        }
        if (!unremoved.isEmpty()) {
            remarks.accept("to remove what the rollback brought back, run with --drop " + Dates.typed(unremoved));
        }
        Set<LocalDate> held = new TreeSet<>(unpublished);
        held.addAll(unremoved);
        return held;
    }

    /** The same numbers; or, if it was the trades that differed from those served, the same trades. */
    private boolean repeats(DayResult now, DayResult withdrawn) {
        DayResult standing = served.days().get(now.date());
        boolean tradesWereWithdrawn =
                standing == null || !standing.fingerprint().equals(withdrawn.fingerprint());
        return now.equals(withdrawn)
                || (tradesWereWithdrawn && now.fingerprint().equals(withdrawn.fingerprint()));
    }
}
