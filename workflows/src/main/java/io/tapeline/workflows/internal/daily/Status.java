package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.daily.DayResult;
import io.tapeline.schemas.market.VersionManifest;
import io.tapeline.store.internal.StoreFolder;
import io.tapeline.workflows.internal.JsonFiles;
import io.tapeline.workflows.internal.flow.Parameters;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a home stands, for a person or a monitor.
 *
 * @param version the one that is served; null if none is
 * @param missing trading days that have no file
 * @param blocked why each day is, or that what blocked it is set aside
 * @param withdrawn days that a rollback holds back
 * @param problems empty if all is well
 */
public record Status(
        boolean ok,
        @Nullable Long version,
        @Nullable Instant published,
        int days,
        @Nullable LocalDate newestDay,
        SortedSet<LocalDate> missing,
        SortedMap<LocalDate, String> blocked,
        SortedSet<LocalDate> frozen,
        SortedSet<LocalDate> withdrawn,
        List<String> problems,
        List<String> remarks) {
    /** The last argument gives, from the market's date today, the day up to which files are expected; or null. */
    public static Status of(Parameters given, Function<LocalDate, @Nullable LocalDate> expected) throws IOException {
        DailyHome home = new DailyHome(Target.folder(given));
        if (!Files.isDirectory(home.folder())) {
            throw new BadInputException("the daily flow has never run in " + home.home() + "; check --home");
        }
        DailySettings settings = DailySettings.of(given);
        State state = home.state();
        Versions versions = Versions.look(home, Target.of(settings.parameters()));
        SortedMap<LocalDate, DayResult> served =
                versions.contents(versions.served()).days();

        NavigableSet<LocalDate> missing = new TreeSet<>(state.last().missing());
        LocalDate through = expected.apply(LocalDate.now(settings.market().zone()));
        if (through != null
                && !state.days().isEmpty()
                && through.isAfter(state.days().lastKey())) {
            state.days()
                    .lastKey()
                    .plusDays(1)
                    .datesUntil(through.plusDays(1))
                    .filter(date -> settings.market().calendar().trades(date)
                            && !state.excused().contains(date)
                            && !state.last().setAside().contains(date))
                    .forEach(missing::add);
        }
        SortedMap<LocalDate, String> blocked = state.blocked();
        state.last().setAside().forEach(date -> blocked.putIfAbsent(date, "has a file that is set aside"));

        List<String> problems = new ArrayList<>();
        if (versions.served() == StoreFolder.NONE) {
            problems.add("no version is served");
        }
        versions.damage().ifPresent(problems::add);
        home.failure()
                .ifPresent(
                        failure -> problems.add("the last run failed at " + failure.step() + ": " + failure.message()));
        if (!missing.isEmpty()) {
            problems.add("no file has come for " + Dates.brief(missing));
        }
        blocked.forEach((date, why) -> problems.add(date + " is blocked: it " + why));
        return new Status(
                problems.isEmpty(),
                versions.served() == StoreFolder.NONE ? null : versions.served(),
                home.manifests()
                        .find(versions.served())
                        .map(VersionManifest::getPublished)
                        .orElse(null),
                served.size(),
                served.isEmpty() ? null : served.lastKey(),
                missing,
                blocked,
                state.last().frozen(),
                new TreeSet<>(state.withdrawn().keySet()),
                problems,
                state.last().remarks());
    }

    public String json() throws IOException {
        return JsonFiles.text(this);
    }

    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        BiConsumer<String, Object> line =
                (name, value) -> lines.add(String.format(Locale.ROOT, "%-11s %s", name, value));
        line.accept(
                "served",
                version == null
                        ? "nothing"
                        : "version " + version + " with " + Phrases.plural(days, "day")
                                + (published == null
                                        ? ""
                                        : ", published " + published.truncatedTo(ChronoUnit.SECONDS)));
        line.accept("newest day", Objects.toString(newestDay, "none"));
        line.accept("missing", brief(missing));
        line.accept("blocked", brief(blocked.keySet()));
        line.accept("frozen", brief(frozen));
        if (!withdrawn.isEmpty()) {
            line.accept("withdrawn", brief(withdrawn));
        }
        remarks.forEach(remark -> line.accept("remark", remark));
        problems.forEach(
                problem -> line.accept("PROBLEM", problem.lines().findFirst().orElse("")));
        return lines;
    }

    private static String brief(Set<LocalDate> dates) {
        return dates.isEmpty() ? "none" : Dates.brief(dates);
    }
}
