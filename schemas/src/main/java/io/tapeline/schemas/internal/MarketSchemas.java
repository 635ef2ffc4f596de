package io.tapeline.schemas.internal;

import org.apache.avro.Schema;

/** The versions of the market store's schemas. The second adds empty prices, currencies, the market and the actions. */
public final class MarketSchemas {
    public static final int NEWEST = 2;

    private MarketSchemas() {}

    /** One version of a generated class's schema. */
    public static Schema of(Schema newest, int version) {
        return version == NEWEST ? newest : Version1.of(newest);
    }
}
