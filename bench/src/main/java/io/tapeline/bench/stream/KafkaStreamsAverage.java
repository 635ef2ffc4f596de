package io.tapeline.bench.stream;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.SlidingWindows;
import org.apache.kafka.streams.kstream.Suppressed;

/** The peer: a 15-minute average in Kafka Streams, with sliding windows and one final result for each. */
public final class KafkaStreamsAverage {
    private static final ObjectMapper JSON = new ObjectMapper()
            .disable(com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private static final long MINUTE_MILLIS = 60_000;

    private KafkaStreamsAverage() {}

    record Price(BigDecimal timestamp, BigDecimal close) {}

    record Sum(long count, double total) {}

    /** Takes the brokers, the two topics, and a folder for state. */
    public static void main(String[] args) {
        Serde<Price> prices = Serdes.serdeFrom((topic, price) -> new byte[0], (topic, bytes) -> parse(bytes));
        Serde<Sum> sums = Serdes.serdeFrom(
                (topic, sum) -> ByteBuffer.allocate(16)
                        .putLong(sum.count)
                        .putDouble(sum.total)
                        .array(),
                (topic, bytes) -> new Sum(
                        ByteBuffer.wrap(bytes).getLong(0),
                        ByteBuffer.wrap(bytes).getDouble(8)));
        StreamsBuilder topology = new StreamsBuilder();
        topology.stream(
                        args[1],
                        Consumed.with(Serdes.String(), prices)
                                .withTimestampExtractor((record, previous) -> ((Price) record.value())
                                        .timestamp
                                        .movePointRight(3)
                                        .longValue()))
                .groupByKey()
                .windowedBy(SlidingWindows.ofTimeDifferenceWithNoGrace(Duration.ofMinutes(15)))
                .aggregate(
                        () -> new Sum(0, 0),
                        (ticker, price, sum) -> new Sum(sum.count + 1, sum.total + price.close.doubleValue()),
                        Materialized.with(Serdes.String(), sums))
                .suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()))
                .toStream()
                // It also has a window that starts just after each record, for which Tapeline has no row.
                .filter((window, sum) -> window.window().end() % MINUTE_MILLIS == 0)
                .map((window, sum) -> KeyValue.pair(window.key(), sum.total / sum.count))
                .to(args[2], Produced.with(Serdes.String(), Serdes.Double()));

        Properties settings = new Properties();
        settings.setProperty("application.id", "averages");
        settings.setProperty("bootstrap.servers", args[0]);
        settings.setProperty("state.dir", args[3]);
        settings.setProperty(
                "num.stream.threads", Integer.toString(Runtime.getRuntime().availableProcessors()));
        // As often as Tapeline checkpoints. Its usual half a minute would hold the last results back.
        settings.setProperty("commit.interval.ms", "5000");
        new KafkaStreams(topology.build(), settings).start();
    }

    private static Price parse(byte[] json) {
        try {
            return JSON.readValue(json, Price.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
