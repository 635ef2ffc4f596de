package io.tapeline.cli;

import io.tapeline.store.internal.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "versions", description = "Lists the versions that a home keeps of a store, oldest first.")
final class VersionsCommand implements Callable<Integer> {
    private static final String ROW = "%-8s %-7s %12s %15s  %s";

    private final Terminal terminal;

    @Parameters(paramLabel = "STORE", description = "The store's name.")
    private String store = "";

    @Option(names = "--home", paramLabel = "DIR", description = HomeOptions.HOME_HELP)
    private Path home = HomeOptions.DEFAULT_HOME;

    VersionsCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        List<StoreFolder.Version> versions = StoreFolder.of(home, store).describe();
        terminal.println(String.format(Locale.ROOT, ROW, "version", "state", "keys", "bytes", "fetched"));
        for (StoreFolder.Version version : versions) {
            terminal.println(String.format(
                    Locale.ROOT,
                    ROW,
                    version.number(),
                    version.served() ? "serving" : "kept",
                    version.keys(),
                    version.bytes(),
                    version.fetched().truncatedTo(ChronoUnit.SECONDS)));
        }
        return 0;
    }
}
