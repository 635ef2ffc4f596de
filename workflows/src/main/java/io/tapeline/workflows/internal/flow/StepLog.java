package io.tapeline.workflows.internal.flow;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import azkaban.utils.LogGobbler;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Hierarchy;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.spi.RootLogger;

/** The logger that Azkaban gives a job. All of it goes to a file, and what the process printed goes to the watcher. */
final class StepLog extends AppenderSkeleton implements AutoCloseable {
    private final PrintWriter file;
    private final FlowWatcher watcher;
    private final Logger logger = new Hierarchy(new RootLogger(Level.INFO)).getLogger("step");

    StepLog(Path path, FlowWatcher watcher) throws IOException {
        this.file = new PrintWriter(Files.newBufferedWriter(path, CREATE, APPEND), true);
        this.watcher = watcher;
        logger.addAppender(this);
    }

    Logger logger() {
        return logger;
    }

    @Override
    protected void append(LoggingEvent event) {
        file.println(Instant.ofEpochMilli(event.getTimeStamp()) + " " + event.getRenderedMessage());
        if (Thread.currentThread() instanceof LogGobbler) {
            watcher.printed(event.getRenderedMessage());
        }
    }

    @Override
    public boolean requiresLayout() {
        return false;
    }

    @Override
    public void close() {
        closed = true;
        file.close();
    }
}
