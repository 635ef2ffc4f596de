package io.tapeline.pipelines.internal.stream;

import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.io.kafka.ProducerRecordCoder;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.TupleTagList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * The steps of the streaming job.
 *
 * <p>Flink finds a step's state by the step's name, so renaming one orphans every user's checkpoints.
 */
record StreamGraph(StreamJob job, CalculateFn.Past past, String run) {
    void build(Pipeline pipeline, Feed feed, @Nullable StateFolder state) {
        PCollectionTuple sorted =
                sort(pipeline.apply("Read", ReadParcels.of(feed, state == null ? null : state.root())));
        KafkaAccess kafka = job.kafka();
        calculate(sorted)
                .apply(
                        "Write",
                        KafkaIO.<byte[], byte[]>writeRecords()
                                .withBootstrapServers(kafka.servers())
                                .withKeySerializer(ByteArraySerializer.class)
                                .withValueSerializer(ByteArraySerializer.class)
                                .withProducerFactoryFn(ignored -> kafka.producer(true)));
        if (state != null) {
            sorted.get(SortParcelFn.ENDS).apply("Notice the end", ParDo.of(new NoticeEndFn(state.runFolder())));
        }
    }

    PCollectionTuple sort(PCollection<KV<byte[], byte[]>> parcels) {
        PCollectionTuple sorted = parcels.apply(
                "Sort by instrument",
                ParDo.of(new SortParcelFn(job.results().actions().newestNames(job.instruments()), job.results(), run))
                        .withOutputTags(SortParcelFn.RECORDS, TupleTagList.of(SortParcelFn.ENDS)));
        for (var tag : List.of(SortParcelFn.RECORDS, SortParcelFn.ENDS)) {
            sorted.get(tag).setCoder(KvCoder.of(StringUtf8Coder.of(), ByteArrayCoder.of()));
        }
        return sorted;
    }

    PCollection<ProducerRecord<byte[], byte[]>> calculate(PCollectionTuple sorted) {
        return sorted.get(SortParcelFn.RECORDS)
                .apply("Calculate", ParDo.of(new CalculateFn<>(job.results(), job.timing(), job.route(), past, run)))
                .setCoder(ProducerRecordCoder.of(NullableCoder.of(ByteArrayCoder.of()), ByteArrayCoder.of()));
    }
}
