package io.tapeline.pipelines.internal.scan;

import io.tapeline.indicators.internal.Packed;
import java.time.LocalDate;

/**
 * What became of one cancellation or amendment.
 *
 * @param date the day of the trade that it corrected if that was found, or else the day that its own line gives
 */
public record Correction(String instrument, String id, LocalDate date, Outcome outcome) {
    /** How a correction ended. */
    public enum Outcome {
        APPLIED,
        /** A cancellation of a day that was read, but which has no trade with its id. */
        NO_ORIGINAL,
        DAY_NOT_READ
    }

    void write(Packed.Writer out) {
        out.text(instrument);
        out.text(id);
        out.number(date.toEpochDay());
        out.text(outcome.name());
    }

    static Correction read(Packed.Reader in) {
        return new Correction(in.text(), in.text(), LocalDate.ofEpochDay(in.number()), Outcome.valueOf(in.text()));
    }
}
