package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.internal.daily.DayResult;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A day that has been computed.
 *
 * @param settings a digest of those that it was computed with
 * @param sources the identities of the files that it was computed from, sorted
 * @param accepted whether an operator has overridden the checks for these trades
 */
record KnownDay(
        DayResult result,
        String settings,
        List<String> sources,
        @Nullable Block block,
        boolean accepted) {
    /**
     * Why validate stopped a day.
     *
     * @param thresholds if not empty, the block stands for as long as the thresholds are these
     * @param original if not null, the day that it copies; the block stands for as long as that day exists
     */
    record Block(String reason, String thresholds, @Nullable LocalDate original) {
        static Block of(String reason) {
            return new Block(reason, "", null);
        }
    }

    /** A verdict is about the trades, so it outlives a recomputation that finds the same ones. */
    static KnownDay computed(DayResult result, String settings, List<String> sources, @Nullable KnownDay before) {
        return before != null && before.result.fingerprint().equals(result.fingerprint())
                ? new KnownDay(result, settings, sources, before.block, before.accepted)
                : new KnownDay(result, settings, sources, null, false);
    }

    KnownDay blockedBy(@Nullable Block found) {
        return new KnownDay(result, settings, sources, found, accepted);
    }

    KnownDay asAccepted() {
        return new KnownDay(result, settings, sources, block, true);
    }
}
