package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNull;

import io.tapeline.pipelines.BadInputException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * The consumer behind KafkaIO. It gives each partition's records from one poll as a single record, a parcel, whose key
 * is the partition's {@link Standing} and whose offset is the last one passed.
 *
 * <p>KafkaIO on Flink updates every metric at every record, which costs several times what the calculation does. And
 * its own backlog never reaches zero behind a transaction's marker, nor can it stop at an offset. Parcels cure all
 * three, because an empty one can tell of progress too.
 */
final class ParcelConsumer extends KafkaConsumer<byte[], byte[]> {
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration ANSWER = Duration.ofSeconds(2);
    private static final long LOOK_EVERY_MILLIS = 400;

    private static final Map<String, String> DEFAULTS = Map.of(
            "isolation.level", "read_committed",
            "max.poll.records", "10000",
            "receive.buffer.bytes", "524288",
            "metadata.max.age.ms", "10000",
            // A question about the end waits behind the fetch that is under way.
            "fetch.max.wait.ms", "100");

    /** A reset would pass over deleted records without a word. */
    private static final Map<String, String> FIXED =
            Map.of("auto.offset.reset", "none", "enable.auto.commit", "false", "allow.auto.create.topics", "false");

    private final Feed feed;
    private final boolean hasGroup;
    private final Map<TopicPartition, PartitionProgress> progress = new HashMap<>();
    private final Map<TopicPartition, Standing> told = new HashMap<>();
    private long lastLook;

    private ParcelConsumer(Map<String, Object> settings, Feed feed) {
        super(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        this.feed = feed;
        hasGroup = settings.containsKey("group.id");
    }

    static ParcelConsumer of(Feed feed) {
        return feed.kafka().client(DEFAULTS, FIXED, settings -> new ParcelConsumer(settings, feed));
    }

    /** KafkaIO seeks again afterwards if it has a checkpoint. */
    @Override
    public void assign(Collection<TopicPartition> partitions) {
        super.assign(partitions);
        for (TopicPartition partition : partitions) {
            long start = feed.starts().get(partition.partition());
            if (start == Feed.BEGINNING) {
                seekToBeginning(List.of(partition));
            } else {
                seek(partition, start);
            }
        }
    }

    /** The form that KafkaIO calls. */
    @Deprecated
    @Override
    @SuppressWarnings("InlineMeSuggester")
    public ConsumerRecords<byte[], byte[]> poll(long timeoutMillis) {
        return parcels();
    }

    private ConsumerRecords<byte[], byte[]> parcels() {
        if (progress.isEmpty()) {
            assignment().forEach(this::begin);
        }
        if (feed.stops().isEmpty() && System.currentTimeMillis() - lastLook >= LOOK_EVERY_MILLIS) {
            lookAtEnds();
        }
        ConsumerRecords<byte[], byte[]> polled = fetch();
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> parcels = new HashMap<>();
        progress.forEach((partition, reached) -> parcel(partition, reached, polled.records(partition))
                .ifPresent(parcel -> parcels.put(partition, List.of(parcel))));
        return new ConsumerRecords<>(parcels);
    }

    private void begin(TopicPartition partition) {
        var reached = new PartitionProgress(position(partition));
        if (!feed.stops().isEmpty()) {
            reached.sawEnd(feed.checkpointed() ? Standing.FLUSHED : Standing.FINISHED, stop(partition));
        }
        progress.put(partition, reached);
    }

    private long stop(TopicPartition partition) {
        return feed.stops().isEmpty() ? Long.MAX_VALUE : feed.stops().get(partition.partition());
    }

    private void lookAtEnds() {
        long asked = System.currentTimeMillis();
        try {
            endOffsets(progress.keySet(), ANSWER)
                    .forEach((partition, end) ->
                            requireNonNull(progress.get(partition)).sawEnd(asked, end));
            if (partitionsFor(feed.topic(), ANSWER).size() > feed.starts().size()) {
                throw new BadInputException(feed.topic() + " has gained partitions, which a running job cannot take"
                        + " up, and which move instruments from one to another; start a new job");
            }
        } catch (RetriableException brokerIsAway) {
            // Nothing is known of the backlog, so the idle clocks stand still.
        }
        lastLook = System.currentTimeMillis();
    }

    private ConsumerRecords<byte[], byte[]> fetch() {
        try {
            return poll(POLL);
        } catch (OffsetOutOfRangeException gone) {
            throw new BadInputException(
                    "Kafka no longer has the next records to read, at " + gone.offsetOutOfRangePartitions()
                            + ", so the rows would be wrong; start a new job, with a new --state-dir if it has one",
                    gone);
        }
    }

    private Optional<ConsumerRecord<byte[], byte[]>> parcel(
            TopicPartition partition, PartitionProgress reached, List<ConsumerRecord<byte[], byte[]>> records) {
        long stop = stop(partition);
        long position;
        try {
            position = Math.min(stop, position(partition, Duration.ZERO));
        } catch (RetriableException leaderIsChanging) {
            if (records.isEmpty()) {
                return Optional.empty();
            }
            position = Math.min(stop, records.get(records.size() - 1).offset() + 1);
        }
        if (position == stop) {
            pause(List.of(partition));
        }
        if (!feed.checkpointed()) {
            reached.settle(position);
        }
        Standing standing = new Standing(partition.partition(), reached.readUpTo(), reached.lagAt(position));
        if (standing.equals(told.put(partition, standing)) && records.isEmpty()) {
            return Optional.empty();
        }
        List<Received> received = records.stream()
                .filter(record -> record.offset() < stop)
                .map(Received::of)
                .toList();
        return Optional.of(new ConsumerRecord<>(
                partition.topic(), partition.partition(), position - 1, standing.pack(), Received.pack(received)));
    }

    /** KafkaIO calls this when a checkpoint is complete. A group that the user names gets the offsets, for monitors. */
    @Override
    public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets) {
        offsets.forEach((partition, next) -> {
            PartitionProgress reached = progress.get(partition);
            if (reached != null) {
                reached.settle(next.offset());
            }
        });
        if (hasGroup) {
            commitAsync(offsets, null);
        }
    }
}
