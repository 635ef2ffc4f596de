package io.tapeline.pipelines.internal;

import java.io.Closeable;

/** An action that runs once: on closing, or when Ctrl-C ends the process first. */
public final class Cleanup implements Closeable {
    private final Runnable action;
    private final Thread onExit = new Thread(this::runOnce);
    private boolean done;

    public Cleanup(Runnable action) {
        this.action = action;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    private synchronized void runOnce() {
        if (!done) {
            done = true;
            action.run();
        }
    }

    @Override
    public void close() {
        runOnce();
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException alreadyExiting) {
            // The hook runs too, and finds nothing left to do.
        }
    }
}
