package io.tapeline.pipelines.internal.job;

import io.tapeline.pipelines.internal.scan.Scan;
import org.jspecify.annotations.Nullable;

/**
 * What to do about bad lines.
 *
 * @param file where to list them, or null for a file beside the output
 */
public record Rejects(RejectLimit limit, @Nullable String file) {
    public static final String USUAL_FILE = "tapeline-rejects.csv";

    /** Whoever names a file wants all the bad lines in it, even from a run that fails. */
    public Scan applyTo(Scan scan) {
        return scan.withMaxRejects(file == null ? limit.certainLimit() : Long.MAX_VALUE);
    }
}
