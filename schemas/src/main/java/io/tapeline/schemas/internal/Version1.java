package io.tapeline.schemas.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.SchemaStore;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * Version 1 of the schemas that have changed since, exactly as it was released. Whatever it can hold is still written
 * with it, so that readers which know no other go on working.
 */
public final class Version1 {
    private static final Schema MARKET_VALUE = load("MarketValue");
    private static final Map<String, Schema> BY_NAME = Stream.concat(
                    Stream.concat(
                            Stream.of("Trade", "Bar", "MovingAverage", "InstrumentDay")
                                    .map(Version1::load),
                            Stream.of(MARKET_VALUE)),
                    MARKET_VALUE.getField("value").schema().getTypes().stream())
            .collect(Collectors.toUnmodifiableMap(Schema::getFullName, schema -> schema));
    private static final SchemaStore.Cache BY_FINGERPRINT = new SchemaStore.Cache();

    static {
        BY_NAME.values().forEach(BY_FINGERPRINT::addSchema);
    }

    private Version1() {}

    /** The schema itself if it has not changed. */
    public static Schema of(Schema current) {
        return BY_NAME.getOrDefault(current.getFullName(), current);
    }

    /** Writes a generated class in any version. Its own model converts decimals only where the newest has them bare. */
    public static GenericData writingModel(Class<? extends SpecificRecord> type) {
        GenericData model = new GenericData();
        SpecificData.getForClass(type).getConversions().forEach(model::addLogicalTypeConversion);
        return model;
    }

    /** For the decoders of the generated classes. */
    public static @Nullable Schema byFingerprint(long fingerprint) {
        return BY_FINGERPRINT.findByFingerprint(fingerprint);
    }

    private static Schema load(String name) {
        try (InputStream in = Version1.class.getResourceAsStream("/io/tapeline/schemas/v1/" + name + ".avsc")) {
            return new Schema.Parser().parse(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
