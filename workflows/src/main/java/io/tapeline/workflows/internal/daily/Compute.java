package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.layout.FilePlan;
import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.formats.internal.scan.LineCounts;
import io.tapeline.formats.internal.scan.Remarks;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.daily.CorrectionLines;
import io.tapeline.pipelines.internal.daily.DailyJob;
import io.tapeline.pipelines.internal.daily.DayResult;
import io.tapeline.pipelines.internal.daily.ResultWriter;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.store.internal.LocalFolder;
import io.tapeline.transforms.internal.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * The first step: brings each day's kept results up to date with its files and the settings.
 *
 * <p>Which days a fresh file touches is foreseen from its name and its corrections, so that one job does all. Only if a
 * file turns out to have trades of a day that another file has too does a second job follow, for that day.
 */
public final class Compute {
    private final DailySettings settings;
    private final DailyHome home;
    private final Consumer<String> out;
    private final Jobs jobs;
    private final Layout layout;
    private final String digest;
    private final Optional<Backfill> backfill;
    private final State state;
    private final FileRegister register;
    private final Set<LocalDate> computed = new TreeSet<>();
    private final List<String> remarks = new ArrayList<>();

    /** Runs a job. The tests of this step's rules do without a runner. */
    interface Jobs {
        DailyJob.Outcome run(DailyJob job, List<DailyJob.Input> inputs, Runners runners) throws IOException;
    }

    public Compute(DailySettings settings, DailyHome home, Consumer<String> out) throws IOException {
        this(settings, home, out, DailyJob::run);
    }

    Compute(DailySettings settings, DailyHome home, Consumer<String> out, Jobs jobs) throws IOException {
        this.jobs = jobs;
        this.settings = settings;
        this.home = home;
        this.out = out;
        layout = settings.layout();
        digest = settings.digest(layout);
        backfill = Backfill.of(settings.parameters());
        state = home.state();
        register = new FileRegister(state.files(), home, digest, remarks::add);
    }

    public void run() throws IOException {
        home.dropRelease();
        Inventory inventory = takeInventory();
        forget(inventory);

        Map<Sighting, CorrectionLines> fresh = new HashMap<>();
        Set<LocalDate> expected = stale(new Sources(state.files()));
        for (Sighting file : inventory.fresh()) {
            FilePlan plan = FilePlan.of(Locations.STORAGE, file.file(), layout);
            CorrectionLines corrections = CorrectionLines.of(plan);
            fresh.put(file, corrections);
            expected.addAll(corrections.days());
            plan.dateInName().ifPresent(expected::add);
            state.files().stream()
                    .filter(known -> known.seen().key().equals(file.key()))
                    .forEach(known -> expected.addAll(known.reading().days()));
        }
        for (Round round = plan(fresh, expected, inventory);
                !round.isEmpty();
                round = plan(fresh, expected, inventory)) {
            Set<LocalDate> alsoNeeded = run(round, inventory);
            if (alsoNeeded.isEmpty()) {
                fresh.clear();
                expected.clear();
                expected.addAll(stale(new Sources(state.files())));
            }
            expected.addAll(alsoNeeded);
        }
        finish(inventory);
    }

    private Inventory takeInventory() throws IOException {
        String input = settings.parameters().requireLocation("input");
        if (Locations.isUrl(input)) {
            // Through the runner's options, since they may hold Hadoop's configuration.
            try (Scratch scratch = new Scratch()) {
                settings.parameters().runners().options(List.of(input), scratch);
            }
        }
        var listed = Inventory.list(input, home.home(), !state.files().isEmpty());
        return Inventory.take(listed, state.files(), digest, backfill);
    }

    private void forget(Inventory inventory) throws IOException {
        Set<LocalDate> blocked = new TreeSet<>(state.days().keySet());
        blocked.removeIf(date -> Objects.requireNonNull(state.days().get(date)).block() == null);
        settings.accepted().forEach(blocked::remove);
        GoneFiles gone = new GoneFiles(register, inventory, remarks::add);
        gone.forgetCausesOf(blocked);

        Set<LocalDate> dropped = new TreeSet<>(settings.dropped());
        gone.drop(dropped);
        for (LocalDate date : dropped) {
            out.accept(state.days().remove(date) == null ? "nothing is known of " + date : "forgot " + date);
        }
    }

    private Set<LocalDate> stale(Sources sources) {
        return sources.days().stream()
                .filter(date -> !isUpToDate(date, sources)
                        || (!computed.contains(date)
                                && backfill.filter(days -> days.covers(date)).isPresent()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private boolean isUpToDate(LocalDate date, Sources sources) {
        KnownDay day = state.days().get(date);
        return day != null
                && day.settings().equals(digest)
                && day.sources().equals(sources.identities(date))
                && home.has(day.result());
    }

    private Round plan(Map<Sighting, CorrectionLines> fresh, Set<LocalDate> expected, Inventory inventory)
            throws IOException {
        return new Round(fresh, expected, state.files(), inventory.readable(), home);
    }

    /** Runs one job and keeps its results; or keeps nothing, and returns days without which they cannot be trusted. */
    private Set<LocalDate> run(Round round, Inventory inventory) throws IOException {
        Path work = home.emptyWorkFolder();
        Rejects rejects = settings.rejects()
                .orIn(home.folder()
                        .resolve("rejects")
                        .resolve(RunNames.now() + ".csv")
                        .toString());
        DailyJob.Outcome outcome = jobs.run(
                new DailyJob(layout, settings.cubes(layout), rejects, work),
                round.inputs(),
                settings.parameters().runners());

        Matches matches = new Matches(round, outcome.reports());
        Set<LocalDate> unread = matches.doubtfulDays(state.files(), inventory.readable());
        if (!unread.isEmpty()) {
            return unread;
        }
        List<FileReport> whole = new ArrayList<>();
        List<Sighting> files = round.files();
        for (int index = 0; index < files.size(); index++) {
            Sighting file = files.get(index);
            if (round.readsWhole(file)) {
                whole.add(outcome.reports().get(index));
                register.read(new Successor(file, outcome.reports().get(index), matches.of(file)));
            } else if (!matches.of(file).equals(round.correctionsIn(file))) {
                register.tie(file, matches.of(file));
            }
        }
        keepResults(round, outcome.days(), work);
        report(whole, rejects.file());
        return Set.of();
    }

    private void keepResults(Round round, Map<LocalDate, DayResult> results, Path work) throws IOException {
        Files.createDirectories(home.results());
        Sources sources = new Sources(state.files());
        for (LocalDate date : stale(sources)) {
            if (round.covers(date, sources)) {
                DayResult found = results.get(date);
                DayResult result = found != null
                        ? found
                        : new ResultWriter(work, layout.zone(), settings.schemaVersion()).empty(date);
                for (DayResult.Part part : DayResult.Part.values()) {
                    String name = result.fileName(part);
                    Files.move(work.resolve(name), home.results().resolve(name), StandardCopyOption.ATOMIC_MOVE);
                }
                state.days()
                        .put(
                                date,
                                KnownDay.computed(
                                        result,
                                        digest,
                                        sources.identities(date),
                                        state.days().get(date)));
                computed.add(date);
            }
        }
        new LocalFolder(home.results()).sync();
        home.emptyWorkFolder();
    }

    private void report(List<FileReport> reports, String rejectsFile) {
        out.accept(Phrases.plural(reports.size(), "file") + ", " + LineCounts.total(reports));
        Remarks.about(reports, rejectsFile).forEach(out);
    }

    private void finish(Inventory inventory) throws IOException {
        Sources sources = new Sources(state.files());
        state.days().keySet().retainAll(sources.days());
        Set<LocalDate> behind = stale(sources);
        backfill.ifPresent(days -> behind.removeIf(date -> !days.covers(date)));
        remarks.addAll(Waiting.remarks(behind, state, sources, inventory.readable(), digest));
        if (backfill.isPresent() && computed.stream().noneMatch(backfill.get()::covers)) {
            throw new BadInputException("no file in " + settings.parameters().require("input") + " gives "
                    + backfill.get()
                    + remarks.stream().map(remark -> "\n" + remark).collect(Collectors.joining()));
        }
        // Before anything is saved: days in two zones whose files are gone could never be brought into one.
        Zones.requireOne(
                state.days().values().stream().map(KnownDay::result),
                "nothing of this run is kept. Use another --home, give the earlier --zone, or put back or --drop the"
                        + " earlier days' files");
        state.remarks().clear();
        state.remarks().addAll(remarks);
        state.settings().clear();
        state.settings().putAll(settings.described(layout));
        home.save(state);
        out.accept(computed.isEmpty() ? "no day is new or has changed" : "computed " + Dates.brief(computed));
        remarks.forEach(out);
    }
}
