package io.tapeline.pipelines;

/** Input that Tapeline will not compute from. The message is written for the user: it says what is wrong and where. */
// It keeps its public package, though it lives in formats, whose readers throw it.
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
