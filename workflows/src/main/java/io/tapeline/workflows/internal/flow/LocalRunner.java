package io.tapeline.workflows.internal.flow;

import azkaban.executor.ExecutableFlow;
import azkaban.executor.ExecutableNode;
import azkaban.executor.Status;
import azkaban.jobExecutor.utils.process.ProcessFailureException;
import azkaban.jobtype.JobTypeManager;
import azkaban.utils.Props;
import io.tapeline.pipelines.internal.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Runs a flow with no server. Azkaban's library loads it, resolves its properties and runs its jobs. Only the walk over
 * the graph is ours: one job at a time, each with its retries, up to the first that fails.
 */
public final class LocalRunner {
    /** Exit statuses for bad data and bad usage, which trying again cannot cure. A server retries them regardless. */
    private static final int LAST_PERMANENT_STATUS = 2;

    private final Path logs;
    private final FlowWatcher watcher;

    /** The step that stopped a flow. */
    public record Failure(String step, int exitStatus, Path log) {}

    /** Each step's log goes into a file named for it in {@code logs}. */
    public LocalRunner(Path logs, FlowWatcher watcher) {
        this.logs = logs;
        this.watcher = watcher;
    }

    public Optional<Failure> run(String flow, Parameters overrides) throws IOException, InterruptedException {

        try (Scratch scratch = new Scratch()) {
            FlowProject.STOCK.writeTo(scratch.folder());
            return run(scratch.folder(), flow, overrides);
        }
    }

    Optional<Failure> run(Path folder, String flow, Parameters overrides) throws IOException, InterruptedException {
        Files.createDirectories(logs);
        LoadedProject project = new LoadedProject(folder);
        ExecutableFlow execution = project.execution(flow);
        JobTypeManager types = jobTypes();
        Optional<Failure> failure = Optional.empty();
        for (Optional<ExecutableNode> next = next(execution); next.isPresent(); next = next(execution)) {
            ExecutableNode node = next.get();
            if (failure.isEmpty()) {
                failure = runWithRetries(
                        node.getId(), project.properties(execution, node.getId(), overrides.properties()), types);
                node.setStatus(failure.isEmpty() ? Status.SUCCEEDED : Status.FAILED);
            } else {
                node.setStatus(Status.CANCELLED);
                watcher.ended(node.getId(), FlowWatcher.Ending.NOT_RUN, Duration.ZERO);
            }
        }
        return failure;
    }

    private static Optional<ExecutableNode> next(ExecutableFlow execution) {
        return execution.getExecutableNodes().stream()
                .filter(node -> node.getStatus() == Status.READY)
                .filter(node -> node.getInNodes().stream()
                        .allMatch(parent -> Status.isStatusFinished(
                                execution.getExecutableNode(parent).getStatus())))
                .min(Comparator.comparing(ExecutableNode::getId));
    }

    private static JobTypeManager jobTypes() {
        JobTypeManager types = new JobTypeManager(null, null, LocalRunner.class.getClassLoader());
        types.getJobTypePluginSet().addPluginClass("command", LocalCommandJob.class);
        // By default a job runs through a setuid helper, and first waits up to 12 hours for 3 GB to be free.
        types.getJobTypePluginSet()
                .setCommonPluginLoadProps(Props.of("execute.as.user", "false", "memCheck.enabled", "false"));
        return types;
    }

    private Optional<Failure> runWithRetries(String step, Props properties, JobTypeManager types)
            throws IOException, InterruptedException {
        Path log = logs.resolve(step + ".log");
        for (int retriesLeft = properties.getInt("retries", 0); ; retriesLeft--) {
            watcher.started(step);
            long start = System.nanoTime();
            int status = runOnce(step, properties, types, log);
            Duration took = Duration.ofNanos(System.nanoTime() - start);
            if (status == 0) {
                watcher.ended(step, FlowWatcher.Ending.DONE, took);
                return Optional.empty();
            }
            if (status <= LAST_PERMANENT_STATUS || retriesLeft <= 0) {
                watcher.ended(step, FlowWatcher.Ending.FAILED, took);
                return Optional.of(new Failure(step, status, log));
            }
            watcher.ended(step, FlowWatcher.Ending.RETRYING, took);
            Thread.sleep(properties.getLong("retry.backoff", 0));
        }
    }

    private int runOnce(String step, Props properties, JobTypeManager types, Path logFile) throws IOException {
        try (StepLog log = new StepLog(logFile, watcher)) {
            try {
                types.buildJobExecutor(step, properties, log.logger()).run();
                return 0;
            } catch (Exception failure) {
                if (failure.getCause() instanceof ProcessFailureException exit) {
                    log.logger().error("Exit status " + exit.getExitCode());
                    return exit.getExitCode();
                }
                log.logger().error(ExceptionUtils.getStackTrace(failure));
                watcher.printed("could not be started: " + ExceptionUtils.getRootCauseMessage(failure));
                return 1;
            }
        }
    }
}
