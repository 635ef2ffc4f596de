package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.market.ActionsFile;
import io.tapeline.formats.internal.scan.LineCounts;
import io.tapeline.formats.internal.scan.Remarks;
import io.tapeline.indicators.internal.Actions;
import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.internal.MarketManifests;
import io.tapeline.schemas.market.Catalogue;
import io.tapeline.schemas.market.LineAccount;
import io.tapeline.schemas.market.Listing;
import io.tapeline.schemas.market.MarketValue;
import io.tapeline.schemas.market.SourceFile;
import io.tapeline.schemas.market.VersionManifest;
import io.tapeline.store.internal.Chunking;
import io.tapeline.store.internal.LocalFolder;
import io.tapeline.store.internal.StoreFolder;
import io.tapeline.store.internal.StoreLayout;
import io.tapeline.store.internal.StoreWriter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The third step: builds the market store from the kept results, in this process. It reads no raw file. */
public record BuildMarket(DailySettings settings, DailyHome home, Consumer<String> out) {
    public void run() throws IOException {
        Release release = home.release(Release.Stage.VALIDATED, "validate");
        if (release.needsNoWork()) {
            return;
        }
        home.save(release.at(Release.Stage.VALIDATED));
        home.deleteBuild();
        StoreLayout layout = MarketLayout.of(Target.of(settings.parameters()).home(), settings.schemaVersion());
        try (StoreWriter store = new StoreWriter(new LocalFolder(home.build()), layout, Chunking.DEFAULT)) {
            CubeWriter cubes = new CubeWriter(
                    home.results(),
                    release.plan().contents(),
                    store,
                    layout.definition().values(),
                    settings.schemaVersion());
            List<Listing> instruments = cubes.writeInstrumentCubes();
            Remarks.aboutNames(instruments.stream().map(Listing::getInstrument).toList())
                    .ifPresent(out);
            cubes.writeMinuteCubes();
            store.put(MarketKeys.CATALOGUE, new MarketValue(catalogue(release.plan(), instruments)));
            store.put(MarketKeys.MANIFEST, new MarketValue(manifest(release, instruments.size())));
            long keys = store.commit().keys();
            String example = MarketKeys.instrument(instruments.get(0).getInstrument());
            home.save(new Release(Release.Stage.BUILT, release.version(), release.previous(), release.plan(), example));
            out.accept(keys + " keys: " + Phrases.plural(instruments.size(), "instrument") + ", with minute bars for "
                    + Phrases.plural(release.plan().contents().minuteDays(), "day"));
        }
    }

    private Catalogue catalogue(Release.Plan plan, List<Listing> instruments) {
        io.tapeline.indicators.internal.Market market = settings.layout().market();
        Actions actions = settings.actions();
        Contents contents = plan.contents();
        return new Catalogue(
                contents.zone(),
                List.of(plan.settings().getOrDefault(DailySettings.AT, "").split(",", -1)),
                Optional.ofNullable(plan.settings().get(DailySettings.DECIMALS))
                        .map(Integer::valueOf)
                        .orElse(null),
                List.copyOf(contents.days().keySet()),
                contents.minutesFrom().orElse(null),
                instruments,
                market.hasHours() ? market.toYaml() : null,
                plan.settings().get("hours"),
                plan.settings().get("trades"),
                actions.all().isEmpty() ? null : ActionsFile.text(actions));
    }

    private static VersionManifest manifest(Release release, int instruments) {
        Release.Plan plan = release.plan();
        VersionManifest manifest = new VersionManifest();
        manifest.setFormat(MarketManifests.FORMAT);
        manifest.setVersion(release.version());
        manifest.setPrevious(release.previous() == StoreFolder.NONE ? null : release.previous());
        manifest.setSettings(plan.settings());
        manifest.setFiles(plan.files().stream().map(BuildMarket::source).toList());
        manifest.setLines(account(
                plan.files().stream().map(file -> file.reading().lines()).reduce(LineCounts.NONE, LineCounts::plus)));
        manifest.setAdded(plan.changes().added());
        manifest.setRestated(plan.changes().restated());
        manifest.setRemoved(plan.changes().removed());
        manifest.setOverridden(plan.changes().overridden());
        manifest.setDays(plan.contents().days().size());
        manifest.setInstruments(instruments);
        manifest.setRemarks(plan.remarks());
        return manifest;
    }

    private static SourceFile source(KnownFile known) {
        Sighting seen = known.seen();
        return new SourceFile(
                seen.file().path(),
                seen.file().size(),
                seen.sha256(),
                account(known.reading().lines()));
    }

    private static LineAccount account(LineCounts lines) {
        return new LineAccount(lines.read(), lines.used(), lines.skipped(), lines.cancelled(), lines.rejected());
    }
}
