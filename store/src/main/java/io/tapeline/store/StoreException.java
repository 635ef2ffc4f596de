package io.tapeline.store;

import java.io.IOException;

/** A store operation failed. The message is written for the user: what happened, and what to do. */
public final class StoreException extends IOException {
    private static final long serialVersionUID = 1;

    /** Whose fault it is, for callers that answer each kind differently. */
    public enum Kind {
        /** A name, key, value or definition is not acceptable. */
        INVALID,
        /** No such store or version. */
        NOT_FOUND,
        /** The request is well formed, but the store's versions do not allow it. */
        REFUSED,
        /** The key belongs to other nodes of the cluster. */
        OTHER_NODE,
        /** Files are damaged, or a node failed. */
        FAILED
    }

    private final Kind kind;

    public StoreException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** The same failure, with the place where it happened put before its message. */
    public StoreException at(String place) {
        StoreException located = new StoreException(kind, place + ": " + getMessage());
        located.setStackTrace(getStackTrace());
        return located;
    }
}
