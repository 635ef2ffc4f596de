package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.internal.daily.DayResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that the flow knows of its input. A step changes the collections in place, and then saves the whole.
 *
 * @param files every file that some day depends on, archived ones too
 * @param days the latest results of each day, published or not
 * @param withdrawn results that a rollback took back
 * @param rollbacksSeen so that each rollback withdraws its results once
 * @param settings those of the last compute, for the manifest
 * @param remarks of the last compute, about files that are gone and days that it could not bring up to date
 */
record State(
        List<KnownFile> files,
        SortedMap<LocalDate, KnownDay> days,
        SortedMap<LocalDate, Withdrawn> withdrawn,
        List<Rollback> rollbacksSeen,
        SortedMap<String, String> settings,
        List<String> remarks) {
    /** What a version had for a day. The result is null if that version had removed the day. */
    record Withdrawn(long version, @Nullable DayResult result) {}

    record Rollback(long from, long to) {}

    static State empty() {
        return new State(
                new ArrayList<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new ArrayList<>(),
                new TreeMap<>(),
                new ArrayList<>());
    }
}
