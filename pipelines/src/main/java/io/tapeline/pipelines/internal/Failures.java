package io.tapeline.pipelines.internal;

import io.tapeline.pipelines.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Says what went wrong, without the layers that Beam, Flink and the JDK wrap it in. */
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
        String cause = root instanceof IOException io ? describe(io) : root.toString();
        String advice = cause.contains("No space left")
                ? "; it needs room beside its output, and in " + System.getProperty("java.io.tmpdir")
                        + ", which TAPELINE_JAVA_OPTS=-Djava.io.tmpdir=DIR moves"
                : "";
        return new IOException("the job failed: " + cause + advice, wrapped);
    }

    /** Words for an I/O failure. The message of some is no more than a path. */
    public static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + " does not exist";
        }
        if (failure instanceof AccessDeniedException) {
            return "no permission for " + failure.getMessage();
        }
        if (failure.getMessage() == null) {
            return failure instanceof EOFException ? "it ends too soon" : failure.toString();
        }
        return failure.getMessage().lines().findFirst().orElse("");
    }
}
