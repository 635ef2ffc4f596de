package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.internal.daily.CubeWriter;
import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.internal.MarketSchemas;
import io.tapeline.store.Cluster;
import io.tapeline.store.Serializer;
import io.tapeline.store.StoreDefinition;
import io.tapeline.store.StoreException;
import io.tapeline.store.internal.Home;
import io.tapeline.store.internal.SchemaFit;
import io.tapeline.store.internal.StoreErrors;
import io.tapeline.store.internal.StoreLayout;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.commons.codec.digest.DigestUtils;

/** The definition of the market store, on the cluster that it is published to. */
final class MarketLayout {

    private static final int COPIES = 2;

    private MarketLayout() {}

    static StoreLayout of(Home home, int schemaVersion) throws IOException {
        Cluster cluster = home.clusterOf(MarketKeys.STORE);
        if (home.storeDefinitions().isPresent()) {
            return new StoreLayout(cluster, home.definition(MarketKeys.STORE).orElseThrow());
        }
        int copies = Math.min(COPIES, cluster.nodes().size());
        return new StoreLayout(
                cluster,
                new StoreDefinition(MarketKeys.STORE, copies, Serializer.string(), CubeWriter.values(schemaVersion)));
    }

    /** Whoever reads the store by its given or its served definition must be able to read the new values. */
    static void requireCompatible(Home home, int schemaVersion) throws IOException {
        Optional<StoreDefinition> known = home.definition(MarketKeys.STORE);
        if (known.isEmpty()) {
            return;
        }
        try {
            if (known.get().keys().type() != Serializer.Type.STRING) {
                throw StoreErrors.invalid("its keys must be strings");
            }
            Schema theirs = known.get().values().schema();
            Schema ours = CubeWriter.values(schemaVersion).schema();
            boolean bringsItsOwn = home.storeDefinitions().isEmpty()
                    && IntStream.rangeClosed(1, MarketSchemas.NEWEST)
                            .anyMatch(version ->
                                    CubeWriter.values(version).schema().equals(theirs));
            if (!bringsItsOwn) {
                SchemaFit.check(ours, theirs, "value");
                SchemaFit.check(theirs, ours, "value");
            }
        } catch (StoreException e) {
            throw e.at("the results do not fit the definition of '" + MarketKeys.STORE + "' in "
                    + home.storeDefinitions().orElse(home.path()));
        }
    }

    /** Whether the user's own definition knows only the first version of the schemas. */
    static boolean isHeldToVersion1(Home home) throws IOException {
        return home.storeDefinitions().isPresent()
                && home.definition(MarketKeys.STORE)
                        .orElseThrow()
                        .values()
                        .schema()
                        .equals(CubeWriter.values(1).schema());
    }

    static String digest(StoreLayout layout) {
        StringBuilder text = new StringBuilder(layout.definition().toXml());
        layout.cluster().nodes().forEach(node -> text.append(node.id()).append(node.partitions()));
        return DigestUtils.sha256Hex(text.toString()).substring(0, 20);
    }
}
