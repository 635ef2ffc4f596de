package io.tapeline.pipelines.internal.stream;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.io.kafka.KafkaRecord;
import org.apache.beam.sdk.io.kafka.TimestampPolicy;
import org.apache.beam.sdk.io.kafka.TimestampPolicyFactory;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.kafka.common.TopicPartition;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * KafkaIO, set up to read parcels.
 *
 * <p>Flink keeps the two factories below in its checkpoints, and a resumed job uses those copies. So their names and
 * fields are part of the state's format, and whatever may differ from run to run is looked up in the state folder.
 */
final class ReadParcels {
    private ReadParcels() {}

    static PTransform<PBegin, PCollection<KV<byte[], byte[]>>> of(Feed feed, @Nullable String stateFolder) {
        KafkaIO.Read<byte[], byte[]> read = KafkaIO.readBytes()
                .withBootstrapServers(feed.kafka().servers())
                .withTopicPartitions(Feed.partitions(feed.topic(), feed.starts().size()))
                .withConsumerFactoryFn(new Consumers(feed.pack(), stateFolder))
                .withTimestampPolicyFactory(new Clocks());
        if (feed.checkpointed()) {
            // The group only satisfies KafkaIO: the consumers take none of its settings.
            read = read.withConsumerConfigUpdates(Map.of("group.id", "unused")).commitOffsetsInFinalize();
        }
        return read.withoutMetadata();
    }

    private static final class Consumers
            implements SerializableFunction<
                    Map<String, Object>, org.apache.kafka.clients.consumer.Consumer<byte[], byte[]>> {
        private static final long serialVersionUID = 1;

        private final byte[] firstFeed;
        private final @Nullable String stateFolder;

        Consumers(byte[] firstFeed, @Nullable String stateFolder) {
            this.firstFeed = firstFeed;
            this.stateFolder = stateFolder;
        }

        @Override
        public ParcelConsumer apply(Map<String, Object> ignored) {
            try {
                return ParcelConsumer.of(stateFolder == null ? Feed.unpack(firstFeed) : StateFolder.feed(stateFolder));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static final class Clocks implements TimestampPolicyFactory<byte[], byte[]> {
        private static final long serialVersionUID = 1;

        /** The earlier watermark is of no use: it may be the end of a run that read to the end. */
        @Override
        public TimestampPolicy<byte[], byte[]> createTimestampPolicy(
                TopicPartition partition, Optional<Instant> earlier) {
            return new WallClock();
        }
    }

    /** Stamps a parcel with the time of reading, and makes its standing the watermark. */
    private static final class WallClock extends TimestampPolicy<byte[], byte[]> {
        private long readUpTo = Standing.NEVER;

        @Override
        public Instant getTimestampForRecord(PartitionContext context, KafkaRecord<byte[], byte[]> parcel) {
            readUpTo = Standing.unpack(parcel.getKV().getKey()).readUpTo();
            return Instant.now();
        }

        @Override
        public Instant getWatermark(PartitionContext context) {
            return Instant.ofEpochMilli(readUpTo);
        }
    }
}
