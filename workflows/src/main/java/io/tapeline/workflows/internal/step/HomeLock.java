package io.tapeline.workflows.internal.step;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.workflows.internal.daily.DailyHome;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** Keeps two runs out of one home. The system releases it when its process dies, so none is ever left behind. */
final class HomeLock implements Closeable {
    private final FileChannel file;

    private HomeLock(DailyHome home, String name) throws IOException {
        Files.createDirectories(home.folder());
        file = FileChannel.open(home.folder().resolve(name), CREATE, WRITE);
    }

    /** Held by the local runner for a whole flow, or else by each step. Refuses if it is taken. */
    static HomeLock forRun(DailyHome home) throws IOException {
        HomeLock lock = new HomeLock(home, "run.lock");
        if (lock.file.tryLock() == null) {
            lock.close();
            throw new BadInputException("another run is going in " + home.home() + "; try again when it has ended");
        }
        return lock;
    }

    /** Waits, since only a step whose runner was killed can still hold it, and that step is on its way out. */
    static HomeLock forStep(DailyHome home) throws IOException {
        HomeLock lock = new HomeLock(home, "step.lock");
        lock.file.lock();
        return lock;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
