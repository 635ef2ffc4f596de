package io.tapeline.server.internal.cube;

import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.market.CubeBar;
import io.tapeline.schemas.market.CubeDay;
import io.tapeline.schemas.market.InstrumentCube;
import io.tapeline.schemas.market.MarketValue;
import io.tapeline.schemas.market.MinuteCube;
import io.tapeline.store.Snapshot;
import io.tapeline.store.StoreException;
import io.tapeline.store.internal.Json;
import io.tapeline.store.internal.StoreErrors;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The cubes of one version of the market store. */
public record Market(Snapshot snapshot, Contents contents) {
    /** The days of an instrument that the catalogue lists, oldest first. */
    List<CubeDay> days(String instrument) throws IOException {
        String key = MarketKeys.instrument(instrument);
        return read(snapshot, key, InstrumentCube.class)
                .orElseThrow(() -> lacks(key))
                .getDays();
    }

    /** Empty if the instrument did not trade that day, and also if the day's minute bars are not kept. */
    Optional<List<CubeBar>> minutes(String instrument, LocalDate date) throws IOException {
        return read(snapshot, MarketKeys.minutes(instrument, date), MinuteCube.class)
                .map(MinuteCube::getBars);
    }

    StoreException lacks(String key) {
        return StoreErrors.failed("version " + snapshot.version() + " lacks the key " + Json.quote(key)
                + ", which its catalogue promises; roll back, or publish again");
    }

    static <T> Optional<T> read(Snapshot snapshot, String key, Class<T> kind) throws IOException {
        return snapshot.get(key, MarketValue.class).map(MarketValue::getValue).map(kind::cast);
    }
}
