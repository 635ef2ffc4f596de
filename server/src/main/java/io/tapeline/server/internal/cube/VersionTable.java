package io.tapeline.server.internal.cube;

import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.internal.MarketManifests;
import io.tapeline.schemas.market.LineAccount;
import io.tapeline.schemas.market.SourceFile;
import io.tapeline.schemas.market.VersionManifest;
import io.tapeline.store.Snapshot;
import io.tapeline.store.Store;
import io.tapeline.store.StoreException;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The manifests of the market store, newest first, each with what has become of its version. */
public final class VersionTable {
    private static final List<String> COLUMNS = List.of(
            "version,state,published,previous,days,instruments,added,restated,removed,overridden,lines,settings,files,remarks"
                    .split(",", -1));

    private record Lines(long read, long used, long skipped, long cancelled, long rejected) {
        Lines(LineAccount lines) {
            this(lines.getRead(), lines.getUsed(), lines.getSkipped(), lines.getCancelled(), lines.getRejected());
        }
    }

    private record Source(String path, long size, String sha256, Lines lines) {
        Source(SourceFile file) {
            this(file.getPath(), file.getSize(), file.getSha256(), new Lines(file.getLines()));
        }
    }

    private VersionTable() {}

    /** Lists the versions up to {@code newest}. */
    public static Table list(Store store, MarketManifests files, long newest, int limit) throws IOException {
        List<Long> kept = store.versions();
        long served = kept.get(kept.size() - 1);
        NavigableMap<Long, VersionManifest> manifests = new TreeMap<>();
        files.all().forEach(manifest -> manifests.put(manifest.getVersion(), manifest));
        for (long version : kept) {
            if (!manifests.containsKey(version)) {
                addFromStore(store, version, manifests);
            }
        }
        Set<Long> withdrawn = MarketManifests.withdrawn(List.copyOf(manifests.values()), served);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (var entry : manifests.headMap(newest, true).descendingMap().entrySet()) {
            long version = entry.getKey();
            String gone = withdrawn.contains(version) ? "withdrawn" : "pruned";
            if (rows.size() < limit) {
                rows.add(row(
                        version,
                        version == served ? "served" : kept.contains(version) ? "kept" : gone,
                        entry.getValue()));
            }
        }
        return new Table(COLUMNS, rows);
    }

    /** Only the node that ran the flow has the manifests' files. The others know when they fetched each version. */
    private static void addFromStore(Store store, long version, Map<Long, VersionManifest> manifests)
            throws IOException {
        try (Snapshot snapshot = store.snapshot(version)) {
            Market.read(snapshot, MarketKeys.MANIFEST, VersionManifest.class).ifPresent(manifest -> {
                manifest.setPublished(snapshot.created());
                manifests.put(version, manifest);
            });
        } catch (StoreException failure) {
            // A swap may just have pruned it.
            if (failure.kind() != StoreException.Kind.NOT_FOUND) {
                throw failure;
            }
        }
    }

    private static List<@Nullable Object> row(long version, String state, VersionManifest manifest) {
        return Arrays.asList(
                version,
                state,
                Objects.toString(manifest.getPublished(), null),
                manifest.getPrevious(),
                manifest.getDays(),
                manifest.getInstruments(),
                dates(manifest.getAdded()),
                dates(manifest.getRestated()),
                dates(manifest.getRemoved()),
                dates(manifest.getOverridden()),
                new Lines(manifest.getLines()),
                new TreeMap<>(manifest.getSettings()),
                manifest.getFiles().stream().map(Source::new).toList(),
                manifest.getRemarks());
    }

    private static List<String> dates(List<LocalDate> dates) {
        return dates.stream().map(LocalDate::toString).toList();
    }
}
