package io.tapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tapeline.store.Snapshot;
import io.tapeline.store.Store;
import io.tapeline.testing.Hdfs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged daily flow on a Flink cluster of three processes, with a real HDFS. */
class ClusterDailyIT {
    @TempDir
    static Path folder;

    private static Installation tapeline;
    private static FlinkProcesses flink;

    @BeforeAll
    static void startCluster() throws Exception {
        tapeline = Installation.ofTarball(folder.resolve("work"));
        flink = new FlinkProcesses(tapeline);
    }

    @AfterAll
    static void stopCluster() {
        flink.close();
    }

    @Test
    void theDailyFlowSurvivesATaskManagerAndKeepsTheBytesOfAnEmbeddedRun() throws Exception {
        Path days = folder.resolve("days");
        Outcome.of("generate --days 3 --size 25MB --instruments 40 --trade-share 0.5 --output", days)
                .out();
        DailyFlow.of(days, tapeline.work.resolve("embedded"))
                .with("runner", "flink")
                .publish();

        Path results = folder.resolve("results");
        try (Hdfs hdfs = new Hdfs(folder.resolve("hdfs"))) {
            hdfs.files()
                    .copyFromLocalFile(
                            new org.apache.hadoop.fs.Path(days.toString()), new org.apache.hadoop.fs.Path("/days"));
            try (Running daily = tapeline.start(
                    "daily --home cluster --parallelism=2",
                    flink.master(),
                    "--tape",
                    hdfs.url("/tape"),
                    "--input",
                    hdfs.url("/days"))) {
                daily.awaitUntil(
                        () -> flink.runningJob().path("tasks").path("running").asInt() >= 2);
                String job = flink.runningJob().path("jid").asText();
                flink.replaceTaskManager();

                assertThat(daily.succeeded()).contains("Published version 1");
                JsonNode failures = flink.rest("/jobs/" + job + "/exceptions")
                        .path("exceptionHistory")
                        .path("entries");
                assertThat(failures).isNotEmpty();
                assertThat(flink.rest("/jobs/" + job).path("state").asText())
                        .as(failures.toString())
                        .isEqualTo("FINISHED");
            }
            hdfs.files()
                    .copyToLocalFile(
                            false,
                            new org.apache.hadoop.fs.Path("/tape/_results"),
                            new org.apache.hadoop.fs.Path(results.toString()),
                            true);
        }

        Path embedded = tapeline.work.resolve("embedded");
        Path cluster = tapeline.work.resolve("cluster");
        assertThat(embedded.resolve("daily/results").toFile().list())
                .hasSize(6)
                .allSatisfy(name -> assertThat(results.resolve(name))
                        .hasSameBinaryContentAs(
                                embedded.resolve("daily/results").resolve(name)));
        assertThat(storedValues(cluster)).hasSize(40 * 4 + 1).isEqualTo(storedValues(embedded));
    }

    @Test
    void aTapeInTheHomeIsStagedWhereTheWorkersSeeIt() throws Exception {
        Path shared = Files.createDirectory(folder.resolve("shared"));
        Path home = folder.resolve("staged");
        Path day = Outcome.SAMPLES.resolve("20100104.txt");
        tapeline.start("daily --home", home, flink.master(), "--tempLocation=" + shared, "--input", day)
                .succeeded();

        DailyFlow.of(day, folder.resolve("direct")).publish();
        assertThat(storedValues(home)).hasSizeGreaterThan(10).isEqualTo(storedValues(folder.resolve("direct")));
        assertThat(shared).isEmptyDirectory();
    }

    /** All but the manifest, which names the input's paths and the time. */
    private static Map<String, ByteBuffer> storedValues(Path home) throws IOException {
        Map<String, ByteBuffer> values = new TreeMap<>();
        try (Store store = Store.open(home, "market");
                Snapshot snapshot = store.snapshot()) {
            snapshot.forEach((key, value) -> values.put(new String(key, UTF_8), ByteBuffer.wrap(value)));
        }
        values.remove("%manifest");
        return values;
    }
}
