package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** A process, with all that it prints in one file. Closing it is Ctrl-C's equal, and waits. */
record Running(Process process, Path log) implements AutoCloseable {
    String printed() throws IOException {
        return Files.readString(log);
    }

    int status() throws InterruptedException, IOException {
        if (!process.waitFor(4, TimeUnit.MINUTES)) {
            kill();
            throw new AssertionError("it did not end: " + printed());
        }
        return process.exitValue();
    }

    String succeeded() throws InterruptedException, IOException {
        return ended(0);
    }

    String ended(int expectedStatus) throws InterruptedException, IOException {
        assertThat(status()).as(printed()).isEqualTo(expectedStatus);
        return printed();
    }

    void awaitUntil(Callable<Boolean> condition) throws IOException {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(50))
                .until(() -> !process.isAlive() || condition.call());
        assertThat(process.isAlive()).as(printed()).isTrue();
    }

    /** As {@code kill -9} does. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
