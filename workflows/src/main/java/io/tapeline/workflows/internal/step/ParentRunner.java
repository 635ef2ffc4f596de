package io.tapeline.workflows.internal.step;

import io.tapeline.workflows.internal.flow.Parameters;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The local runner, as its steps see it. Nobody would finish a flow whose runner was killed, so its step stops too. */
final class ParentRunner {
    private static final String PID = "supervisor.pid";
    private static final Duration POLL = Duration.ofMillis(100);

    private ParentRunner() {}

    static Parameters announce(Parameters parameters) {
        return parameters.with(PID, Long.toString(ProcessHandle.current().pid()));
    }

    /** Returns whether there is one. If so, this process exits as soon as that one is gone. */
    static boolean follow(Parameters parameters) {
        Optional<Long> pid = parameters.find(PID, Long::valueOf);
        pid.ifPresent(supervisor -> {
            Thread watch = new Thread(() -> exitWithout(supervisor), "supervisor");
            watch.setDaemon(true);
            watch.start();
        });
        return pid.isPresent();
    }

    /** An orphan gets a new parent at once, whereas a killed process seems alive until it is reaped. */
    private static void exitWithout(long supervisor) {
        while (Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        it -> it.get().parent())
                .anyMatch(ancestor -> ancestor.get().pid() == supervisor)) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        System.exit(1);
    }
}
