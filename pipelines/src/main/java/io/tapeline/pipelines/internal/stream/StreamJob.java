package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNullElse;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.output.Results;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.BadOptionException;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.RunningJob;
import io.tapeline.pipelines.internal.Scratch;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.runners.portability.PortableRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.jspecify.annotations.Nullable;

/**
 * The job behind {@code tapeline stream}.
 *
 * @param instruments empty for all
 */
public record StreamJob(KafkaAccess kafka, Route route, Results<?, ?> results, Timing timing, Set<String> instruments) {
    public StreamJob {
        instruments = instruments.stream()
                .map(name -> name.strip().toUpperCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
    }

    /**
     * Where a run begins and ends.
     *
     * @param start for a new job; null leaves it to {@code auto.offset.reset}, or else is the earliest offset
     * @param stateFolder null to keep no state
     */
    public record Extent(
            @Nullable Start start,
            boolean untilEnd,
            @Nullable String stateFolder) {}

    /** Is told how a run goes. */
    public interface Watcher {
        Duration interval();

        void status(Status status);

        void note(String text);
    }

    /** Runs until the end if there is one, until a failure, or until the thread is interrupted or the process ends. */
    public Status run(Extent extent, Runners runners, Watcher watcher) throws IOException, InterruptedException {
        try (Scratch scratch = new Scratch()) {
            List<String> locations = Stream.of(extent.stateFolder, kafka.configFile())
                    .filter(Objects::nonNull)
                    .toList();
            PipelineOptions options = runners.options(locations, scratch);
            if (options.getRunner() == PortableRunner.class) {
                throw new BadOptionException("a streaming job cannot go through a job server; choose flink or direct");
            }
            if (extent.stateFolder != null && options.getRunner() != FlinkRunner.class) {
                throw new BadOptionException("--state-dir needs Flink: the direct runner takes no checkpoints");
            }
            TopicDescription input = input();
            try (StateFolder state = extent.stateFolder == null ? null : new StateFolder(extent.stateFolder);
                    Meters meters = Meters.open()) {
                ClusterView cluster = cluster(options, state);
                Pipeline pipeline = Pipeline.create(options);
                Feed feed = build(pipeline, input, extent, state, meters);
                StreamOptions.tune(options, runners, scratch, state);
                boolean resumes = state != null && state.resumePoint().isPresent();
                watcher.note((resumes ? "resuming: " : "starting: ") + route.from() + " ("
                        + Phrases.plural(input.partitions().size(), "partition") + ") to " + route.to());
                if (!resumes && missesRecords(feed, input)) {
                    watcher.note("the job does not begin at the first record that " + route.from() + " was given,"
                            + " so its first windows, bars, indicators and VWAPs may be partial");
                }
                try (RunningJob job = new RunningJob(pipeline)) {
                    return new Supervisor(job, meters, state, cluster).watch(extent.untilEnd, watcher);
                }
            }
        }
    }

    private TopicDescription input() throws IOException {
        try (Topics topics = new Topics(kafka)) {
            return topics.find(route.from())
                    .orElseThrow(() -> new BadInputException(
                            "Kafka at " + kafka.servers() + " has no topic " + route.from() + "; check --from"));
        }
    }

    private static @Nullable ClusterView cluster(PipelineOptions options, @Nullable StateFolder state)
            throws IOException, InterruptedException {
        if (Runners.isEmbedded(options) || options.getRunner() != FlinkRunner.class) {
            return null;
        }
        String master = options.as(FlinkPipelineOptions.class).getFlinkMaster();
        if (master.equals("[auto]")) {
            // Beam would drop the settings that make the job keep and resume its state.
            throw new BadOptionException(
                    "a streaming job cannot be started by flink run; give --flinkMaster=host:port");
        }
        ClusterView cluster = new ClusterView(master);
        if (state != null && !state.earlierJobs().isEmpty()) {
            cluster.requireEnded(state.earlierJobs());
        }
        return cluster;
    }

    private Feed build(
            Pipeline pipeline, TopicDescription input, Extent extent, @Nullable StateFolder state, Meters meters)
            throws IOException {
        Map<String, String> settings = FixedSettings.of(this, input);
        StateFolder.Job earlier = state == null ? null : state.job().orElse(null);
        if (state != null && earlier != null) {
            FixedSettings.requireSame(earlier.settings(), settings, state.root());
        }
        Feed feed;
        try (Topics topics = new Topics(kafka)) {
            for (String topic : List.of(route.to(), route.late(), route.rejects())) {
                topics.createIfMissing(topic, input.partitions().size());
            }
            List<Long> starts = earlier == null ? start(extent).offsets(topics, input) : earlier.starts();
            List<Long> stops = extent.untilEnd ? topics.offsets(input, OffsetSpec.latest()) : List.of();
            feed = new Feed(kafka, route.from(), starts, stops, state != null);
        }
        CalculateFn.Past past = CalculateFn.Past.NOTHING;
        if (state != null) {
            boolean flushed = earlier != null && earlier.flushed();
            state.begin(
                    new StateFolder.Job(InstrumentState.VERSION, settings, feed.starts(), flushed || extent.untilEnd),
                    feed);
            past = flushed ? CalculateFn.Past.ALL_ROWS : CalculateFn.Past.IDLE_ROWS;
        }
        new StreamGraph(this, past, meters.run()).build(pipeline, feed, state);
        return feed;
    }

    /** Whether the start passes over records, or Kafka has deleted some. */
    private boolean missesRecords(Feed feed, TopicDescription input) throws IOException {
        try (Topics topics = new Topics(kafka)) {
            return Stream.concat(feed.starts().stream(), topics.offsets(input, OffsetSpec.earliest()).stream())
                    .anyMatch(offset -> offset > 0);
        }
    }

    private Start start(Extent extent) {
        boolean latest = "latest".equals(kafka.properties().get("auto.offset.reset"));
        return requireNonNullElse(extent.start, latest ? Start.LATEST : Start.EARLIEST);
    }
}
