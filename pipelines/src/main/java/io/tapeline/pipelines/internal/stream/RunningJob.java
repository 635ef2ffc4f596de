package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNull;

import io.tapeline.pipelines.internal.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.core.execution.SavepointFormatType;
import org.jspecify.annotations.Nullable;

/** A pipeline that runs on a thread of its own, so that it can be watched and stopped. */
final class RunningJob {
    private static final long CANCEL_SECONDS = 10;

    /** Flink calls its listener on the thread that submits the job. */
    private static final ThreadLocal<RunningJob> SUBMITTING = new ThreadLocal<>();

    private final FutureTask<PipelineResult> outcome;
    private final CompletableFuture<Runnable> canceller = new CompletableFuture<>();
    private volatile @Nullable JobClient flink;
    private volatile boolean cancelled;

    /** The only way to Flink's handle on a job that Beam submits. Flink makes one from the class's name. */
    public static final class Listener implements JobListener {
        @Override
        public void onJobSubmitted(@Nullable JobClient client, @Nullable Throwable failure) {
            RunningJob job = SUBMITTING.get();
            if (job != null && client != null) {
                job.flink = client;
                job.canceller.complete(() -> client.cancel().join());
            }
        }

        @Override
        public void onJobExecuted(@Nullable JobExecutionResult result, @Nullable Throwable failure) {}
    }

    RunningJob(Pipeline pipeline) {
        outcome = new FutureTask<>(() -> run(pipeline));
        Thread thread = new Thread(outcome, "streaming job");
        thread.setDaemon(true);
        thread.start();
    }

    private PipelineResult run(Pipeline pipeline) {
        SUBMITTING.set(this);
        try {
            // On Flink this returns at the job's end, and on the direct runner at its start.
            PipelineResult result = pipeline.run();
            canceller.complete(() -> cancel(result));
            result.waitUntilFinish();
            return result;
        } finally {
            canceller.complete(() -> {});
            SUBMITTING.remove();
        }
    }

    private static void cancel(PipelineResult result) {
        try {
            result.cancel();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Flink's id for the job, once it has one. */
    Optional<String> id() {
        return Optional.ofNullable(flink).map(client -> client.getJobID().toString());
    }

    /** Waits a while for the job's end, and says whether it has come. A job that failed throws its cause. */
    boolean endsWithin(Duration wait) throws IOException, InterruptedException {
        try {
            outcome.get(wait.toMillis(), TimeUnit.MILLISECONDS);
        } catch (java.util.concurrent.TimeoutException running) {
            return false;
        } catch (ExecutionException failure) {
            if (!cancelled) {
                throw Failures.unwrap(failure);
            }
        }
        return true;
    }

    /** The result of a job that has ended by itself. */
    Optional<PipelineResult> result() {
        try {
            return outcome.isDone() ? Optional.of(outcome.get()) : Optional.empty();
        } catch (ExecutionException | InterruptedException none) {
            return Optional.empty();
        }
    }

    /** Ends the job on Flink with its state as it is now. */
    void stopWithSavepoint(String folder) throws IOException, InterruptedException {
        try {
            requireNonNull(flink)
                    .stopWithSavepoint(false, folder, SavepointFormatType.CANONICAL)
                    .get();
        } catch (ExecutionException failure) {
            throw Failures.unwrap(failure);
        }
    }

    /** Waits some seconds at most, so that an absent broker cannot hold up Ctrl-C. */
    void cancel() {
        if (outcome.isDone()) {
            return;
        }
        cancelled = true;
        try {
            canceller.thenAcceptAsync(Runnable::run).get(CANCEL_SECONDS, TimeUnit.SECONDS);
            outcome.get(CANCEL_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | java.util.concurrent.TimeoutException expected) {
            // A cancelled job ends as a failure, and there is nothing more to do about one that does not end.
        }
    }
}
