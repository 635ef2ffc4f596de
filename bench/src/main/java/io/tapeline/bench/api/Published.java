package io.tapeline.bench.api;

import io.tapeline.bench.Program;
import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.store.Snapshot;
import io.tapeline.store.Store;
import io.tapeline.store.internal.Chunking;
import io.tapeline.store.internal.Home;
import io.tapeline.store.internal.LocalFolder;
import io.tapeline.store.internal.StoreWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.OptionalLong;

/** A market that the daily flow has published, the batch job's bars of the same files, and a build to swap in. */
record Published(Path folder) {
    static final LocalDate LAST_DAY = LocalDate.of(2011, 12, 30);

    private static final int INSTRUMENTS = 20;

    /** Old days count only for their daily bar, and so are small. The last has a bar for nearly every minute. */
    static Published in(Path folder, int years) throws IOException, InterruptedException {
        Published market = new Published(folder);
        if (!Files.exists(market.minuteBars())) {
            LocalDate first = LAST_DAY.minusWeeks(52L * years);
            market.generate(first, 5 * 52 * years, "40KB");
            market.generate(LAST_DAY, 1, "20MB");
            Program.tapeline(
                            "daily",
                            "--input",
                            market.days(),
                            "--home",
                            market.home().path())
                    .run();
            market.copyServedVersion();
            Program.tapeline("bars", "--bar", "1d", "--input", market.days(), "--output", market.dailyBars())
                    .run();
            Program.tapeline(
                            "bars",
                            "--bar",
                            "1m",
                            "--input",
                            market.days() + "/201112*",
                            "--output",
                            market.minuteBars())
                    .run();
        }
        return market;
    }

    private void generate(LocalDate first, int days, String size) throws IOException, InterruptedException {
        Program.tapeline(
                        "generate",
                        "--output=" + days(),
                        "--from=" + first,
                        "--days=" + days,
                        "--size=" + size,
                        "--instruments=" + INSTRUMENTS,
                        "--trade-share=1")
                .run();
    }

    private void copyServedVersion() throws IOException {
        try (Store store = Store.open(home().path(), MarketKeys.STORE);
                Snapshot served = store.snapshot();
                StoreWriter copy = new StoreWriter(
                        build(), home().store(MarketKeys.STORE).layout().orElseThrow(), Chunking.DEFAULT)) {
            served.forEach(copy::putBytes);
            copy.commit();
        }
    }

    /** Fetches, verifies and swaps in a new version, and prunes an old one. */
    void swap() throws IOException {
        home().push(MarketKeys.STORE, build(), OptionalLong.empty(), 2);
    }

    Home home() {
        return new Home(folder.resolve("home"));
    }

    Path dailyBars() {
        return folder.resolve("1d.csv");
    }

    Path minuteBars() {
        return folder.resolve("1m.csv");
    }

    private Path days() {
        return folder.resolve("days");
    }

    private LocalFolder build() {
        return new LocalFolder(folder.resolve("build"));
    }
}
