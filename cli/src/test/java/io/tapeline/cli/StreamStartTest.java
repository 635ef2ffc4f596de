package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Where a new job begins, and what it says when that is not at its topic's first record. */
@Timeout(180)
class StreamStartTest {
    private static final String NOTE = "may be partial";

    private static final StreamRig rig = StreamRig.shared();

    /** Recent, or the broker would delete the records as too old. */
    private final Instant moment = Instant.ofEpochSecond(Instant.now().getEpochSecond() - 600);

    @Test
    void aTimeStartsEachPartitionAtItsFirstRecordStampedThenOrLater() throws Exception {
        fill("timed");

        assertThat(run("timed", " --start " + moment)).contains(NOTE);
        assertThat(averages("timed")).containsExactly("A 20", "A 40");
    }

    @Test
    void aWholeTopicNeedsNoNote() throws Exception {
        fill("whole");

        assertThat(run("whole", "")).doesNotContain(NOTE);
        assertThat(averages("whole")).containsExactly("A 10", "A 15", "A 30", "B 7");
    }

    @Test
    void deletedRecordsAreNoted() throws Exception {
        fill("cut");
        try (Admin admin = rig.kafka.admin()) {
            admin.deleteRecords(Map.of(new TopicPartition("cut", 0), RecordsToDelete.beforeOffset(2)))
                    .all()
                    .get();
        }

        assertThat(run("cut", "")).contains(NOTE);
        assertThat(averages("cut")).containsExactly("A 60", "B 7");
    }

    /** A's stamps lie before, at and after {@link #moment}. B's partition has none as late. */
    private void fill(String topic) throws Exception {
        rig.kafka.createTopic(topic, 2);
        long stamp = moment.toEpochMilli();
        try (var producer = rig.producer(Map.of())) {
            for (var record : List.of(
                    new ProducerRecord<>(topic, 0, stamp - 1, "A", StreamRig.trade("2023-05-05T10:00:00Z", 10)),
                    new ProducerRecord<>(topic, 0, stamp, "A", StreamRig.trade("2023-05-05T10:01:00Z", 20)),
                    new ProducerRecord<>(topic, 0, stamp + 1, "A", StreamRig.trade("2023-05-05T10:02:00Z", 60)),
                    new ProducerRecord<>(topic, 1, stamp - 1, "B", StreamRig.trade("2023-05-05T10:00:00Z", 7)))) {
                producer.send(record).get();
            }
        }
    }

    private static String run(String topic, String start) {
        return StreamRig.succeed("stream averages --window 15m --runner direct --until-end --from " + topic + " --to "
                        + topic + "-out" + rig.servers() + start)
                .err();
    }

    private static List<String> averages(String topic) {
        return rig.json(topic + "-out").stream()
                .map(row -> row.path("instrument").asText() + " "
                        + row.path("average").asInt())
                .toList();
    }
}
