package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.daily.DayResult;
import io.tapeline.store.internal.StoreFolder;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The second step: decides what the next version holds, or stops the flow. It judges all that differs from the served
 * version, and not just what this run computed, which is why no later run lets a blocked day through.
 */
public final class Validate {
    private static final int MAX_BLOCKS_SHOWN = 20;

    private final DailySettings settings;
    private final DailyHome home;
    private final Target target;
    private final Consumer<String> out;
    private final State state;
    private final Sources sources;
    private final List<LocalDate> overridden = new ArrayList<>();
    private final SortedMap<LocalDate, String> blocked = new TreeMap<>();

    public Validate(DailySettings settings, DailyHome home, Consumer<String> out) throws IOException {
        this.settings = settings;
        this.home = home;
        this.out = out;
        target = Target.of(settings.parameters());
        state = home.state();
        sources = new Sources(state.files());
    }

    public void run() throws IOException {
        home.dropRelease();
        MarketLayout.requireCompatible(target.home(), settings.schemaVersion());
        Versions versions = new Versions(home, target);
        Contents served = versions.contents(versions.served());
        for (LocalDate date : settings.accepted()) {
            if (state.days().computeIfPresent(date, (ignored, day) -> day.asAccepted()) == null) {
                throw new BadInputException("--accept names " + date + ", but no file gives that day");
            }
        }
        List<String> remarks = new ArrayList<>();
        if (versions.served() != StoreFolder.NONE && !versions.wasPublished(versions.served())) {
            remarks.add("version " + versions.served() + " was not published from this home; none of it is kept");
        }
        Withdrawals withdrawals = new Withdrawals(state, served);
        withdrawals.notice(versions, out);
        SortedMap<LocalDate, DayResult> days =
                judge(served, withdrawals.held(settings.accepted(), settings.dropped(), remarks::add));
        remarks.forEach(out);
        if (blocked.isEmpty()) {
            state.files().replaceAll(KnownFile::asCleared);
        }
        home.save(state);
        refuseBlocked();
        requirePublishable(days);

        Contents contents = new Contents(
                days,
                settings.minuteDays(),
                MarketLayout.digest(MarketLayout.of(target.home(), settings.schemaVersion()))
                        + (settings.actions().all().isEmpty()
                                ? ""
                                : DigestUtils.sha256Hex(settings.actions().toString())));
        remarks.addAll(state.remarks());
        Release.Plan plan = plan(contents, served, remarks);
        if (contents.equals(served) && versions.nodesAgree()) {
            home.save(new Release(Release.Stage.NOT_NEEDED, versions.served(), versions.served(), plan, ""));
            out.accept("nothing differs from version " + versions.served());
        } else {
            Release release = new Release(Release.Stage.VALIDATED, versions.next(), versions.served(), plan, "");
            home.save(release);
            out.accept("version " + release.version() + " will have " + release.summary());
        }
    }

    private SortedMap<LocalDate, DayResult> judge(Contents served, Set<LocalDate> held) {
        DayChecks checks = new DayChecks(settings.thresholds(), sources, served);
        SortedMap<LocalDate, KnownDay> changed = new TreeMap<>();
        held.forEach(date -> Optional.ofNullable(served.days().get(date)).ifPresent(checks::admit));
        state.days().replaceAll((date, day) -> {
            DayResult before = served.days().get(date);
            if (held.contains(date)) {
                return day.blockedBy(null);
            }
            if (before != null && before.fingerprint().equals(day.result().fingerprint())) {
                checks.admit(day.result());
            } else {
                changed.put(date, day);
            }
            return day.blockedBy(null);
        });
        changed.forEach((date, day) -> {
            Optional<KnownDay.Block> fault = checks.fault(day);
            if (fault.isPresent() && !day.accepted()) {
                state.days().put(date, day.blockedBy(fault.get()));
                blocked.put(date, fault.get().reason());
                return;
            }
            checks.admit(day.result());
            if (fault.isPresent()
                    && (day.result().trades() > 0 || settings.accepted().contains(date))) {
                out.accept(date + " " + fault.get().reason() + "; accepted");
            }
            if (fault.isPresent() && day.result().trades() > 0) {
                overridden.add(date);
            }
        });
        return checks.admitted();
    }

    private void refuseBlocked() {
        if (!blocked.isEmpty()) {
            throw new BadInputException(blocked.entrySet().stream()
                            .limit(MAX_BLOCKS_SHOWN)
                            .map(day -> day.getKey() + " is blocked: it " + day.getValue() + "\n")
                            .collect(Collectors.joining())
                    + "Mend or remove the files; if they are gone already, --drop forgets them."
                    + " For a holiday or a half-day, run again with --accept "
                    + Dates.typed(blocked.keySet()));
        }
    }

    private void requirePublishable(SortedMap<LocalDate, DayResult> days) {
        if (days.isEmpty()) {
            throw new BadInputException("no day has any trades, so there is nothing to publish");
        }
        // Compute has seen to every day but those that a rollback holds.
        Zones.requireOne(
                days.values().stream(), "go back to the earlier --zone, or --accept or --drop the withdrawn days");
    }

    private Release.Plan plan(Contents contents, Contents served, List<String> remarks) {
        List<LocalDate> added = new ArrayList<>();
        List<LocalDate> restated = new ArrayList<>();
        contents.days().forEach((date, result) -> {
            if (!result.equals(served.days().get(date))) {
                (served.days().containsKey(date) ? restated : added).add(date);
            }
        });
        List<LocalDate> removed = new ArrayList<>(served.days().keySet());
        removed.removeAll(contents.days().keySet());
        List<KnownFile> files = Stream.concat(added.stream(), restated.stream())
                .flatMap(sources::all)
                .distinct()
                .sorted(Comparator.comparing(file -> file.seen().file().path()))
                .toList();
        files.forEach(file -> file.reading()
                .remarks()
                .forEach(remark -> remarks.add(file.seen().file().name() + ": " + remark)));
        NavigableMap<String, String> described = new TreeMap<>(state.settings());
        for (String name : List.of("max-rejects", "min-share", "compare-days", "minute-days")) {
            described.put(name, settings.parameters().require(name));
        }
        var changes = new Release.Changes(added, restated, removed, overridden);
        return new Release.Plan(contents, changes, described, files, remarks);
    }
}
