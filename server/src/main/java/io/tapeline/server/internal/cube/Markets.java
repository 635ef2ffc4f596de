package io.tapeline.server.internal.cube;

import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.market.Catalogue;
import io.tapeline.server.internal.Problem;
import io.tapeline.store.Snapshot;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.http.HttpStatus;

/** Opens versions of the market store, and remembers the catalogues of the last few, which every query needs. */
public final class Markets {
    private static final int REMEMBERED = 8;

    /** The number alone is not enough: swap-store may use it again after a rollback. */
    private record Identity(long version, Instant fetched) {}

    private final Map<Identity, Contents> catalogues = new ConcurrentHashMap<>();

    /** The market can be read for as long as the snapshot is open. */
    public Market open(Snapshot snapshot) throws IOException {
        Identity identity = new Identity(snapshot.version(), snapshot.created());
        Contents contents = catalogues.get(identity);
        if (contents == null) {
            contents = new Contents(Market.read(snapshot, MarketKeys.CATALOGUE, Catalogue.class)
                    .orElseThrow(() -> new Problem(
                            HttpStatus.NOT_FOUND_404,
                            "version " + snapshot.version() + " of the store '" + MarketKeys.STORE
                                    + "' has no catalogue; publish it with tapeline daily")));
            if (catalogues.size() >= REMEMBERED) {
                catalogues.clear();
            }
            catalogues.put(identity, contents);
        }
        return new Market(snapshot, contents);
    }
}
