package io.tapeline.pipelines.internal.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.RunMerge;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.Spool;
import io.tapeline.pipelines.internal.job.Account;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.pipelines.internal.job.Remarks;
import io.tapeline.pipelines.internal.job.Source;
import io.tapeline.pipelines.internal.layout.FilePlan;
import io.tapeline.pipelines.internal.output.Handover;
import io.tapeline.pipelines.internal.output.Staging;
import io.tapeline.pipelines.internal.scan.FileReport;
import io.tapeline.pipelines.internal.scan.LineCounts;
import io.tapeline.pipelines.internal.scan.Scan;
import io.tapeline.pipelines.internal.scan.ScanFiles;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * The job behind {@code tapeline replay}. It reads and sorts all its files first, so bad input sends nothing.
 *
 * @param partitions for a topic that has to be created; null for the broker's default
 */
public record Replay(
        Source source,
        Rejects rejects,
        KafkaAccess kafka,
        String topic,
        @Nullable Integer partitions,
        Speed speed) {

    public Replay {
        Topics.requireName(topic);
        if (partitions != null && partitions < 1) {
            throw new IllegalArgumentException("--partitions must be 1 or more, not " + partitions);
        }
    }

    /** What a replay read and sent, and what else its user should know. */
    public record Outcome(LineCounts lines, long records, List<String> remarks) {}

    public Outcome run(Runners runners) throws IOException, InterruptedException {
        String rejectsFile = requireNonNullElse(rejects.file(), Rejects.USUAL_FILE);
        List<String> locations = new ArrayList<>(source.paths());
        locations.add(rejectsFile);
        Optional.ofNullable(kafka.configFile()).ifPresent(locations::add);
        try (Scratch scratch = new Scratch();
                Spool spool = new Spool()) {
            PipelineOptions options = runners.options(locations, scratch);
            Scan scan = rejects.applyTo(source.scan());
            for (FilePlan plan : scan.files()) {
                if (Locations.real(plan.file().path()).equals(Locations.real(rejectsFile))) {
                    throw new BadInputException(rejectsFile + " is also an input, and would be overwritten");
                }
            }
            try (Topics topics = new Topics(kafka)) {
                topics.createIfMissing(topic, partitions);
            }
            List<FileReport> reports;
            String temporary = requireNonNullElse(
                    options.getTempLocation(), scratch.folder().toString());
            try (Staging staging = new Staging(Locations.absolute(temporary))) {
                Pipeline pipeline = Pipeline.create(options);
                ScanFiles.Output<Block> scanned = ScanFiles.apply(pipeline.begin(), scan, new ReplayRuns.Factory());
                Handover.write(List.of(scanned.tallies(), scanned.elements()), staging);
                Runners.run(pipeline);
                reports = Account.settle(scan, staging, rejects.limit(), rejectsFile, block -> keep(block, spool));
            }

            return new Outcome(
                    Account.total(reports), send(Replayed.merged(spool.sorted())), Remarks.about(reports, rejectsFile));
        }
    }

    private static void keep(Block block, Spool spool) {
        try {
            spool.add(block);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long send(RunMerge<Replayed> merge) throws IOException, InterruptedException {
        AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
        long sent = 0;
        try (Producer<byte[], byte[]> producer = kafka.producer(false)) {
            Replayed record = merge.next();
            long firstTime = record == null ? 0 : record.time();
            long began = System.nanoTime();
            for (; record != null && failure.get() == null; record = merge.next()) {
                TimeUnit.NANOSECONDS.sleep(speed.wallNanos(record.time() - firstTime) - (System.nanoTime() - began));
                var message = new ProducerRecord<>(topic, record.instrument().getBytes(UTF_8), record.value());
                var unused = producer.send(message, (where, refusal) -> failure.compareAndSet(null, refusal));
                sent++;
            }
        }
        Exception refusal = failure.get();
        if (refusal != null) {
            throw new IOException(
                    "the replay broke off, and " + topic + " has only a part of it: " + refusal.getMessage(), refusal);
        }
        return sent;
    }
}
