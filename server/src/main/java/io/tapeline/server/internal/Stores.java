package io.tapeline.server.internal;

import io.tapeline.store.Snapshot;
import io.tapeline.store.Store;
import io.tapeline.store.StoreException;
import io.tapeline.store.internal.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/** The stores of the server's home, each opened when it is first read. */
final class Stores implements AutoCloseable {
    private final Path home;
    private final Map<String, Store> open = new ConcurrentHashMap<>();

    Stores(Path home) {
        this.home = home;
    }

    List<String> names() throws IOException {
        return StoreFolder.names(home);
    }

    StoreFolder folder(String name) throws StoreException {
        return StoreFolder.of(home, name);
    }

    Store get(String name) throws IOException {
        Store store = open.get(name);
        return store != null ? store : open(name);
    }

    // Only a store that exists is remembered, so that clients cannot fill the map with names.
    private synchronized Store open(String name) throws IOException {
        Store store = open.get(name);
        if (store == null) {
            if (folder(name).served() == StoreFolder.NONE) {
                throw folder(name).nothingServed();
            }
            store = Store.open(home, name);
            open.put(name, store);
        }
        return store;
    }

    /** Holds one version for a whole request: the one that its {@code version} parameter names, or the one served. */
    Snapshot pin(String name, Call call) throws IOException {
        OptionalLong version =
                call.optional("version").orElse("").isEmpty() ? OptionalLong.empty() : call.number("version");
        return version.isPresent()
                ? get(name).snapshot(version.getAsLong())
                : get(name).snapshot();
    }

    @Override
    public synchronized void close() {
        open.values().forEach(Store::close);
    }
}
