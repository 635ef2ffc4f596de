package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNullElse;

import io.tapeline.indicators.internal.Packed;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/**
 * What one run reads.
 *
 * @param starts for each partition, where to begin if no checkpoint says
 * @param stops for each partition, the first offset not to read; empty for a run that goes on for ever
 * @param checkpointed whether the run keeps its state
 */
record Feed(KafkaAccess kafka, String topic, List<Long> starts, List<Long> stops, boolean checkpointed) {
    /** In place of an offset: the oldest that the partition has when it is read. */
    static final long BEGINNING = -1;

    static List<TopicPartition> partitions(String topic, int count) {
        return IntStream.range(0, count)
                .mapToObj(partition -> new TopicPartition(topic, partition))
                .toList();
    }

    byte[] pack() {
        Packed.Writer out = new Packed.Writer();
        out.text(kafka.servers());
        out.text(requireNonNullElse(kafka.configFile(), ""));
        out.text(topic);
        for (List<Long> offsets : List.of(starts, stops)) {
            out.number(offsets.size());
            offsets.forEach(out::number);
        }
        out.flag(checkpointed);
        return out.toArray();
    }

    static Feed unpack(byte[] packed) {
        Packed.Reader in = new Packed.Reader(packed);
        String servers = in.text();
        String configFile = in.text();
        var kafka = new KafkaAccess(servers, configFile.isEmpty() ? null : configFile);
        return new Feed(kafka, in.text(), offsets(in), offsets(in), in.flag());
    }

    private static List<Long> offsets(Packed.Reader in) {
        List<Long> offsets = new ArrayList<>();
        for (long left = in.number(); left > 0; left--) {
            offsets.add(in.number());
        }
        return offsets;
    }
}
