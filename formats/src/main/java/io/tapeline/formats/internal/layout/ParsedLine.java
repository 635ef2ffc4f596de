package io.tapeline.formats.internal.layout;

import io.tapeline.indicators.internal.Tick;
import io.tapeline.schemas.RejectReason;

/** What the general parser makes of a line. */
public sealed interface ParsedLine {
    /** A line that is no trade, and no fault. */
    record Skipped(String why) implements ParsedLine {}

    /** A line that is at fault. */
    record Rejected(RejectReason reason, String why) implements ParsedLine {}

    /**
     * A trade, a bar or a correction. A cancellation's price and volume are zero if its line does not repeat them.
     *
     * @param currency empty when unknown
     * @param id empty when unknown
     * @param venue empty when unknown
     * @param published when a correction was made, or 0 when unknown
     */
    record Entry(RowKind kind, String instrument, String currency, String id, String venue, long published, Tick tick)
            implements ParsedLine {}
}
