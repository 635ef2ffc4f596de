package io.tapeline.workflows.internal.daily;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.pipelines.internal.daily.DayResult;
import io.tapeline.pipelines.internal.daily.ResultReader;
import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.market.InstrumentCube;
import io.tapeline.schemas.market.Listing;
import io.tapeline.schemas.market.MarketValue;
import io.tapeline.schemas.market.MinuteCube;
import io.tapeline.store.Serializer;
import io.tapeline.store.internal.StoreWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.avro.Schema;

/** Makes a store's cubes by joining the kept results' Avro bytes, with no number ever decoded. */
final class CubeWriter {
    private final Path results;
    private final Contents contents;
    private final StoreWriter store;
    private final Serializer values;
    private final int schemaVersion;
    private final Serializer written;
    private final boolean storedAsWritten;

    CubeWriter(Path results, Contents contents, StoreWriter store, Serializer values, int schemaVersion) {
        this.schemaVersion = schemaVersion;
        this.written = MarketLayout.values(schemaVersion);
        this.results = results;
        this.contents = contents;
        this.store = store;
        this.values = values;
        this.storedAsWritten = values.equals(written);
    }

    void writeMinuteCubes() throws IOException {
        for (DayResult day : contents.days().values()) {
            if (contents.hasMinutes(day.date())) {
                try (ResultReader cubes = new ResultReader(results, day, DayResult.Part.MINUTES, schemaVersion)) {
                    while (cubes.next()) {
                        ByteArrayOutputStream value = start(MinuteCube.getClassSchema(), cubes.record().length);
                        value.writeBytes(cubes.record());
                        put(MarketKeys.minutes(cubes.instrument(), day.date()), value);
                    }
                }
            }
        }
    }

    /** Merges all days' files, each in order of instrument, and so holds one cube at a time. */
    List<Listing> writeInstrumentCubes() throws IOException {
        List<ResultReader> days = new ArrayList<>();
        try {
            TreeMap<String, List<ResultReader>> heads = new TreeMap<>();
            for (DayResult day : contents.days().values()) {
                ResultReader reader = new ResultReader(results, day, DayResult.Part.DAYS, schemaVersion);
                days.add(reader);
                advance(reader, heads);
            }
            List<Listing> listings = new ArrayList<>();
            while (!heads.isEmpty()) {
                List<ResultReader> traded = heads.pollFirstEntry().getValue();
                traded.sort(Comparator.comparing(ResultReader::date));
                listings.add(writeCube(traded));
                traded.forEach(reader -> advance(reader, heads));
            }
            return listings;
        } finally {
            for (ResultReader reader : days) {
                reader.close();
            }
        }
    }

    private static void advance(ResultReader reader, Map<String, List<ResultReader>> heads) {
        if (reader.next()) {
            heads.computeIfAbsent(reader.instrument(), first -> new ArrayList<>())
                    .add(reader);
        }
    }

    private Listing writeCube(List<ResultReader> days) throws IOException {
        ResultReader first = days.get(0);
        String instrument = first.instrument();
        Packed.Writer head = new Packed.Writer();
        head.text(instrument);
        // An InstrumentDay is the same text, and then the day.
        int dayOffset = head.toArray().length;
        head.text(contents.zone());
        Optional<LocalDate> minutesFrom = contents.minutesFrom();
        head.number(minutesFrom.isPresent() ? 1 : 0);
        minutesFrom.ifPresent(date -> head.number(date.toEpochDay()));
        head.number(days.size());

        ByteArrayOutputStream value = start(InstrumentCube.getClassSchema(), days.size() * first.record().length);
        value.writeBytes(head.toArray());
        days.forEach(day -> value.write(day.record(), dayOffset, day.record().length - dayOffset));
        value.write(0);
        put(MarketKeys.instrument(instrument), value);
        return new Listing(instrument, first.date(), days.get(days.size() - 1).date(), days.size());
    }

    /** The schema's version, and then which branch of a {@link MarketValue} follows. */
    private ByteArrayOutputStream start(Schema kind, int expectedBytes) {
        Packed.Writer branch = new Packed.Writer();
        Schema union = MarketValue.getClassSchema().getField("value").schema();
        branch.number(requireNonNull(union.getIndexNamed(kind.getFullName())));
        ByteArrayOutputStream value = new ByteArrayOutputStream(expectedBytes + 64);
        value.write(schemaVersion);
        value.writeBytes(branch.toArray());
        return value;
    }

    private void put(String key, ByteArrayOutputStream value) throws IOException {
        byte[] bytes = value.toByteArray();
        store.putBytes(
                key.getBytes(UTF_8), storedAsWritten ? bytes : values.encode(requireNonNull(written.decode(bytes))));
    }
}
