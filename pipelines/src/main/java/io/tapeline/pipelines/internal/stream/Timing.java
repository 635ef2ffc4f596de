package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.internal.Spans;
import java.io.Serializable;
import java.time.Duration;

/**
 * When rows are sent.
 *
 * @param grace how far a record may be behind its instrument's newest
 * @param idle how long an instrument must be quiet before its clock runs on
 */
public record Timing(Duration grace, Duration idle) implements Serializable {
    private static final Duration LONGEST = Duration.ofDays(3_660);

    public Timing {
        if (grace.isNegative() || idle.isNegative() || grace.compareTo(LONGEST) > 0 || idle.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException("--grace and --idle must be from 0s to " + Spans.format(LONGEST));
        }
    }
}
