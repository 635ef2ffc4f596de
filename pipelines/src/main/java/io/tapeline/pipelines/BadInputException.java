package io.tapeline.pipelines;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** Input that Tapeline will not compute from. The message is written for the user: it says what is wrong and where. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError) // Flink would otherwise read the same input again.
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
