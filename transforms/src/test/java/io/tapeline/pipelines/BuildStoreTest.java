package io.tapeline.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tapeline.schemas.RejectedLine;
import io.tapeline.store.Cluster;
import io.tapeline.store.Serializer;
import io.tapeline.store.Snapshot;
import io.tapeline.store.StoreDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.avro.util.RandomData;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TimestampedValue;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildStoreTest {
    @TempDir
    Path output;

    private static RejectedLine record(int seed) throws IOException {
        Serializer avro = Serializer.avro(RejectedLine.getClassSchema());
        Object generic = new RandomData(RejectedLine.getClassSchema(), 1, seed)
                .iterator()
                .next();
        return avro.decode(avro.encode(generic), RejectedLine.class);
    }

    @Test
    void buildsOneStoreOfGeneratedRecordsFromAllWindows() throws IOException {
        Serializer values = Serializer.versionedAvro(Map.of(1, RejectedLine.getClassSchema()))
                .withGzip();
        StoreDefinition store = new StoreDefinition("s", 1, Serializer.string(), values);
        Pipeline pipeline = Pipeline.create();
        PAssert.that(pipeline.apply(Create.timestamped(
                                        TimestampedValue.of(KV.of("a", record(1)), Instant.ofEpochSecond(0)),
                                        TimestampedValue.of(KV.of("b", record(2)), Instant.ofEpochSecond(100)))
                                .withCoder(KvCoder.of(StringUtf8Coder.of(), AvroCoder.specific(RejectedLine.class))))
                        .apply(Window.into(FixedWindows.of(Duration.standardMinutes(1))))
                        .apply(BuildStore.<String, RejectedLine>to(output.toString(), store)
                                .withChunks(3)))
                .containsInAnyOrder(2L);
        pipeline.run().waitUntilFinish();

        try (Snapshot built = Snapshot.ofBuild(output)) {
            assertThat(built.get("a", RejectedLine.class)).contains(record(1));
            assertThat(built.get("b", RejectedLine.class)).contains(record(2));
        }
        assertThat(output.resolve("node-0/0_0_2.data")).exists();
    }

    @Test
    void spreadsOverAClusterInChunksOfASize() throws IOException {
        String server =
                "<server><id>%1$d</id><host>localhost</host><http-port>1</http-port><socket-port>2</socket-port><partitions>%1$d</partitions></server>";
        Cluster two =
                Cluster.parse(("<cluster><name>two</name>" + server.formatted(0) + server.formatted(1) + "</cluster>")
                        .getBytes(UTF_8));
        List<KV<String, String>> pairs = IntStream.range(0, 40)
                .mapToObj(key -> KV.of("k" + key, "x".repeat(100)))
                .toList();
        Pipeline pipeline = Pipeline.create();
        pipeline.apply(Create.of(pairs))
                .apply(BuildStore.<String, String>to(
                                output.toString(),
                                new StoreDefinition("s", 1, Serializer.string(), Serializer.string()))
                        .withCluster(two)
                        .withChunkSize(1_000));
        pipeline.run().waitUntilFinish();

        assertThat(List.of("node-0/0_0_1.data", "node-1/1_0_1.data"))
                .allSatisfy(chunk -> assertThat(output.resolve(chunk)).exists());
        try (Snapshot built = Snapshot.ofBuild(output)) {
            for (KV<String, String> pair : pairs) {
                assertThat(built.get(pair.getKey())).contains(pair.getValue());
            }
        }
    }

    @Test
    void aNullKeyOrNoPairsFailsTheJob() {
        assertThatThrownBy(() -> build(List.of(KV.of(null, "x")))).hasMessageContaining("the key is null");
        assertThatThrownBy(() -> build(List.of())).hasMessageContaining("no pairs");
        assertThat(output.resolve("manifest.json")).doesNotExist();
    }

    private void build(List<KV<String, String>> pairs) {
        Pipeline pipeline = Pipeline.create();
        pipeline.apply(Create.of(pairs)
                        .withCoder(KvCoder.of(NullableCoder.of(StringUtf8Coder.of()), StringUtf8Coder.of())))
                .apply(BuildStore.to(
                        output.toString(), new StoreDefinition("s", 1, Serializer.string(), Serializer.string())));
        pipeline.run().waitUntilFinish();
    }
}
