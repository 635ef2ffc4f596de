package io.tapeline.pipelines.internal;

import io.tapeline.pipelines.BadInputException;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Finds what went wrong in a job, under the layers that Beam and Flink wrap it in. */
public final class Failures {
    private Failures() {}

    /**
     * Returns the failure as an {@link IOException} whose message is fit to print.
     *
     * @throws BadInputException if that is what the job died of
     */
    public static IOException unwrap(Throwable wrapped) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(wrapped);
        // A failure that crossed a network may come back as text, with its class name in front.
        String marker = BadInputException.class.getName() + ": ";
        for (Throwable link : chain) {
            if (link instanceof BadInputException bad) {
                throw bad;
            }
            String message = link.getMessage();
            if (message != null && message.startsWith(marker)) {
                throw new BadInputException(message.substring(marker.length()), wrapped);
            }
        }
        Throwable root = chain.get(chain.size() - 1);
        if (root instanceof OutOfMemoryError) {
            return new IOException("out of memory; allow more with TAPELINE_JAVA_OPTS=-Xmx4g", wrapped);
        }
        String cause = root instanceof IOException io ? Locations.describe(io) : root.toString();
        String advice = cause.contains("No space left")
                ? "; it needs room beside its output, and in " + System.getProperty("java.io.tmpdir")
                        + ", which TAPELINE_JAVA_OPTS=-Djava.io.tmpdir=DIR moves"
                : "";
        return new IOException("the job failed: " + cause + advice, wrapped);
    }
}
