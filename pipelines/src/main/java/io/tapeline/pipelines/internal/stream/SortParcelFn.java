package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNullElse;

import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.formats.internal.output.Results;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/** Splits a parcel into one element for each instrument, which keeps that instrument's records in their order. */
final class SortParcelFn extends DoFn<KV<byte[], byte[]>, KV<String, byte[]>> {
    /** The key of the records that name no instrument. */
    static final String NO_INSTRUMENT = "";

    static final TupleTag<KV<String, byte[]>> RECORDS = new TupleTag<>("records");

    /** An empty element whenever a partition has been read to where the run ends. */
    static final TupleTag<KV<String, byte[]>> ENDS = new TupleTag<>("ends");

    private static final long serialVersionUID = 1;

    private final Set<String> wanted;
    private final Results<?, ?> results;
    private final String run;
    private transient @Nullable Quotes quotes;
    private final Map<Integer, Long> lags = new HashMap<>();

    /** The wanted instruments are in upper case, or none for all. */
    SortParcelFn(Set<String> wanted, Results<?, ?> results, String run) {
        this.results = results;
        this.wanted = wanted;
        this.run = run;
    }

    @ProcessElement
    public void process(ProcessContext context) {
        List<Received> records = Received.unpack(context.element().getValue());
        Map<ByteBuffer, String> instruments = new HashMap<>();
        Map<String, List<Received>> sorted = new HashMap<>();
        int skipped = 0;
        for (Received record : records) {
            byte[] key = record.key();
            String instrument = key == null
                    ? NO_INSTRUMENT
                    : instruments.computeIfAbsent(ByteBuffer.wrap(key), unseen -> instrumentOf(record));
            instrument = results.actions().isRenamed(instrument) ? newestName(instrument, record) : instrument;
            if (record.value() == null || !isWanted(instrument)) {
                skipped++;
            } else {
                sorted.computeIfAbsent(instrument, first -> new ArrayList<>()).add(record);
            }
        }
        Meters.add(run, Meters.Count.RECORDS_IN, records.size());
        Meters.add(run, Meters.Count.SKIPPED, skipped);
        sorted.forEach((instrument, own) -> context.output(KV.of(instrument, Received.pack(own))));

        Standing standing = Standing.unpack(context.element().getKey());
        Meters.changeLag(run, standing, requireNonNullElse(lags.put(standing.partition(), standing.lag()), 0L));
        if (standing.readUpTo() == Standing.FLUSHED) {
            context.output(ENDS, KV.of("", new byte[0]));
        }
    }

    /** A name that was given up may be another instrument's by now, so the record's date decides. */
    private String newestName(String instrument, Received record) {
        byte[] value = record.value();
        if (value == null) {
            return instrument;
        }
        if (quotes == null) {
            quotes = new Quotes(results.calculation().zone());
        }
        try {
            long time = quotes.decode(value).tick().time;
            return results.actions()
                    .newestName(
                            instrument,
                            results.calculation().market().dayOf(time).date());
        } catch (Rejection reportedInTheNextStep) {
            return instrument;
        }
    }

    private boolean isWanted(String instrument) {
        return wanted.isEmpty()
                || instrument.equals(NO_INSTRUMENT)
                || wanted.contains(instrument.toUpperCase(Locale.ROOT));
    }

    private static String instrumentOf(Received record) {
        try {
            return record.instrument();
        } catch (Rejection reportedInTheNextStep) {
            return NO_INSTRUMENT;
        }
    }
}
