package io.tapeline.cli;

import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.internal.MarketManifests;
import io.tapeline.schemas.market.VersionManifest;
import io.tapeline.store.internal.StoreErrors;
import io.tapeline.store.internal.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "versions", description = "Lists a store's versions, oldest first, with the daily flow's manifests.")
final class VersionsCommand implements Callable<Integer> {
    private static final String ROW = "%-8s %-9s %12s %15s  %s";

    private final Terminal terminal;

    @Parameters(paramLabel = "STORE", description = "The store's name.")
    private String store = "";

    @Option(names = "--store-version", paramLabel = "N", description = "Only this version, with its whole manifest.")
    private @Nullable Long only;

    @Option(names = "--home", paramLabel = "DIR", description = HomeOptions.HOME_HELP)
    private Path home = HomeOptions.DEFAULT_HOME;

    VersionsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        StoreFolder folder = StoreFolder.of(home, store);
        List<VersionManifest> manifests = store.equals(MarketKeys.STORE) ? new MarketManifests(home).all() : List.of();
        // A home that publishes to a cluster has the manifests, but not the versions.
        boolean elsewhere = !manifests.isEmpty() && folder.served() == StoreFolder.NONE;
        Set<Long> withdrawn = MarketManifests.withdrawn(manifests, folder.served());
        Map<Long, String> rows = new TreeMap<>();
        Map<Long, String> details = new TreeMap<>();
        for (VersionManifest manifest : manifests) {
            long number = manifest.getVersion();
            String state = elsewhere ? "pushed" : withdrawn.contains(number) ? "withdrawn" : "pruned";
            rows.put(number, row(number, state, "-", "-", manifest.getPublished()));
            details.put(number, ManifestText.of(manifest, only != null));
        }
        for (StoreFolder.Version kept : elsewhere ? List.<StoreFolder.Version>of() : folder.describe()) {
            String state = kept.served() ? "served" : "kept";
            rows.put(kept.number(), row(kept.number(), state, kept.keys(), kept.bytes(), kept.fetched()));
        }
        if (only != null) {
            rows.keySet().retainAll(Set.of(only));
            if (rows.isEmpty()) {
                throw StoreErrors.notFound("store '" + store + "' has no version " + only);
            }
        }
        terminal.println(String.format(Locale.ROOT, ROW, "version", "state", "keys", "bytes", "fetched"));
        for (Map.Entry<Long, String> row : rows.entrySet()) {
            terminal.println(row.getValue() + details.getOrDefault(row.getKey(), ""));
        }
        return 0;
    }

    private static String row(long number, String state, Object keys, Object bytes, Instant fetched) {
        return String.format(Locale.ROOT, ROW, number, state, keys, bytes, fetched.truncatedTo(ChronoUnit.SECONDS));
    }
}
