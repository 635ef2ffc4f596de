package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.scan.LineCounts;
import io.tapeline.pipelines.internal.daily.Checksums;
import io.tapeline.pipelines.internal.daily.DayResult;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What the flow has made of the tape. A step changes the collections in place, and then saves the whole.
 *
 * @param files what became of the lines of each delivered file, by its serial
 * @param withdrawn results that a rollback took back
 * @param rollbacksSeen so that each rollback withdraws its results once
 * @param excused trading days that an operator has said will have no file
 * @param passedSerial the newest delivery that was on the tape when validate last passed
 */
record State(
        LastCompute last,
        SortedMap<LocalDate, ComputedDay> days,
        SortedMap<Long, DeliveredFile> files,
        SortedMap<LocalDate, Withdrawn> withdrawn,
        List<Rollback> rollbacksSeen,
        SortedSet<LocalDate> excused,
        long passedSerial) {
    /**
     * What the last compute found.
     *
     * @param ended results that were touched after this time are checked by the next
     * @param schemaVersion the newest that any results were written in
     * @param missing trading days, between the first day and the last, that have no file
     */
    record LastCompute(
            long tapeVersion,
            long lastSerial,
            Instant ended,
            int schemaVersion,
            SortedSet<LocalDate> frozen,
            SortedSet<LocalDate> setAside,
            SortedSet<LocalDate> missing,
            List<String> remarks) {
        static final LastCompute NONE =
                new LastCompute(0, 0, Instant.EPOCH, 1, new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), List.of());

        LastCompute onTape(long version, SortedSet<LocalDate> nowFrozen) {
            return new LastCompute(version, lastSerial, ended, schemaVersion, nowFrozen, setAside, missing, remarks);
        }
    }

    /** A delivered file, and what became of its lines. */
    record DeliveredFile(InputFile file, Checksums checksums, LineCounts lines, List<String> remarks) {}

    /** What a version had for a day. The result is null if that version had removed the day. */
    record Withdrawn(long version, @Nullable DayResult result) {}

    record Rollback(long from, long to) {}

    static State empty() {
        return new State(
                LastCompute.NONE,
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new ArrayList<>(),
                new TreeSet<>(),
                0);
    }

    State after(LastCompute compute) {
        return new State(compute, days, files, withdrawn, rollbacksSeen, excused, passedSerial);
    }

    State asPassed() {
        return new State(last, days, files, withdrawn, rollbacksSeen, excused, last.lastSerial);
    }

    SortedMap<LocalDate, String> blocked() {
        SortedMap<LocalDate, String> blocked = new TreeMap<>();
        days.forEach(
                (date, day) -> Optional.ofNullable(day.block()).ifPresent(block -> blocked.put(date, block.reason())));
        return blocked;
    }
}
