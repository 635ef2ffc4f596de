package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.Phrases;
import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.FileNames;
import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.output.DayCalculations;
import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.formats.internal.scan.LineCounts;
import io.tapeline.formats.internal.scan.Remarks;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.Suitability;
import io.tapeline.indicators.internal.Market;
import io.tapeline.pipelines.internal.daily.DailyJobs;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.schemas.internal.MarketSchemas;
import io.tapeline.transforms.internal.Locations;
import io.tapeline.workflows.internal.tape.Delivery;
import io.tapeline.workflows.internal.tape.Orphans;
import io.tapeline.workflows.internal.tape.Part;
import io.tapeline.workflows.internal.tape.Tape;
import io.tapeline.workflows.internal.tape.TapeDays;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The first step: reads each new or changed file of the input, and works out what the tape then holds. */
final class Ingest {
    private final DailySettings settings;
    private final DailyJobs jobs;
    private final Consumer<String> out;
    private final Market market;
    private final Optional<Backfill> backfill;

    /** The serials of the deliveries whose files are in the input. */
    private final Set<Long> present = new HashSet<>();

    private Tape tape;

    Ingest(DailySettings settings, Tape tape, DailyJobs jobs, Consumer<String> out) {
        this.settings = settings;
        this.tape = tape;
        this.jobs = jobs;
        this.out = out;
        market = settings.market();
        backfill = Backfill.of(settings.parameters());
    }

    /**
     * Returns the tape as it is to be, with its new files in the work folder.
     *
     * @param damaged the serials of deliveries that are to be read again
     */
    Tape run(State state, Set<Long> damaged, Rejects rejects, String work) throws IOException {
        Tape before = tape;
        Input input = Input.list(settings, !tape.deliveries().isEmpty(), out);
        Map<String, Delivery> unchanged = input.unchanged(tape);
        Map<Long, Delivery> bySerial =
                unchanged.values().stream().collect(Collectors.toMap(Delivery::serial, delivery -> delivery));
        tape = tape.map(delivery -> bySerial.getOrDefault(delivery.serial(), delivery));
        present.addAll(bySerial.keySet());

        SortedMap<String, InputFile> wanted = new TreeMap<>(input.files());
        wanted.keySet()
                .removeIf(key ->
                        unchanged.containsKey(key) ? !isReadAgain(unchanged.get(key), damaged) : isLeftForLater(key));
        tape.deliveries().stream()
                .filter(delivery -> input.files().containsKey(delivery.key())
                        && !wanted.containsKey(delivery.key())
                        && !unchanged.containsKey(delivery.key()))
                .forEach(delivery -> present.add(delivery.serial()));
        if (wanted.isEmpty()) {
            out.accept("no file is new or has changed");
        } else {
            read(wanted, rejects, work);
        }
        settings.dropped().forEach(this::drop);
        setAside(state);
        new TapeDays(tape, market)
                .requireZone(
                        "nothing of this run is kept. A store has one zone: use another --home, give the earlier --zone, or put back or --drop the earlier days' files");
        return new Orphans(settings.tape().location(), jobs, settings.layout()).update(before, tape);
    }

    private boolean isReadAgain(Delivery delivery, Set<Long> damaged) {
        boolean isAskedFor = delivery.days(market, part -> !part.corrects()).stream()
                .anyMatch(day -> settings.dropped().contains(day)
                        || backfill.filter(days -> days.covers(day)).isPresent());
        boolean isOutOfDate = !delivery.reading().layout().equals(settings.layoutDigest())
                || !delivery.reading().fits(market.zone());
        return isAskedFor || damaged.contains(delivery.serial()) || (isOutOfDate && !isLeftForLater(delivery.key()));
    }

    /** A backfill passes over the files that are named for other days. */
    private boolean isLeftForLater(String key) {
        List<LocalDate> dates = FileNames.dates(Locations.name(key));
        return dates.size() == 1
                && backfill.filter(days -> !days.covers(dates.get(0))).isPresent();
    }

    private void read(SortedMap<String, InputFile> files, Rejects rejects, String work) throws IOException {
        Layout layout = settings.layout();
        Scan scan = rejects.applyTo(Scan.of(
                        Locations.STORAGE,
                        List.copyOf(files.values()),
                        layout.under(layout.filter().whole())))
                .uncorrected();
        // A file that could give no VWAP must not reach the tape, where it would fail every later run.
        DayCalculations calculations = settings.cubes(MarketSchemas.NEWEST).encoding();
        List.of(calculations.vwap(), calculations.minutes())
                .forEach(calculation -> Suitability.check(scan, calculation));

        List<DailyJobs.Copied> copied = jobs.ingest(scan, rejects, work);
        Iterator<DailyJobs.Copied> inOrder = copied.iterator();
        SortedMap<String, DailyJobs.Copied> byKey = new TreeMap<>();
        files.keySet().forEach(key -> byKey.put(key, inOrder.next()));
        List<String> replacements = new ArrayList<>();
        for (var entry : byKey.entrySet()) {
            String key = entry.getKey();
            DailyJobs.Copied file = entry.getValue();
            long serial = serialOf(key, file, byKey);
            tape.deliveries().stream()
                    .filter(old -> old.key().equals(key))
                    .forEach(old -> present.remove(old.serial()));
            Tape with = tape.plus(Delivery.of(serial, key, file, settings.layoutDigest()), market);
            SortedSet<LocalDate> replaced = replacedDays(with, key, serial);
            if (!replaced.isEmpty()) {
                replacements.add(Cells.shown(Locations.name(key)) + " replaces what it gave before for "
                        + Dates.brief(replaced));
            }
            tape = with;
            present.add(serial);
        }
        List<FileReport> reports = copied.stream().map(DailyJobs.Copied::report).toList();
        out.accept(Phrases.plural(reports.size(), "file") + ", " + LineCounts.total(reports));
        out.accept("read "
                + Phrases.few(files.values().stream()
                        .map(file -> Cells.shown(file.name()))
                        .toList()));
        Remarks.about(reports, rejects.file()).forEach(out);
        replacements.forEach(out);
    }

    /** A file that was touched, moved, compressed or put back is the delivery that it was. A copy beside it is a new one. */
    private long serialOf(String key, DailyJobs.Copied file, Map<String, DailyJobs.Copied> read) {
        for (Delivery old : tape.deliveries()) {
            DailyJobs.Copied inItsPlace = read.get(old.key());
            boolean isStillThere = present.contains(old.serial())
                    || (inItsPlace != null && old.isSameFileAs(old.key(), inItsPlace.checksums()));
            if (old.isSameFileAs(key, file.checksums()) && (old.key().equals(key) || !isStillThere)) {
                return old.serial();
            }
        }
        return tape.lastSerial() + 1;
    }

    private SortedSet<LocalDate> replacedDays(Tape after, String key, long serial) {
        Set<Part> standing = after.deliveries().stream()
                .filter(delivery -> delivery.key().equals(key) && delivery.serial() != serial)
                .flatMap(delivery -> delivery.parts().stream())
                .collect(Collectors.toSet());
        return tape.deliveries().stream()
                .filter(old -> old.key().equals(key) && old.serial() != serial)
                .flatMap(old -> old.days(market, part -> !standing.contains(part)).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** What is set aside goes alone, so that dropping it spares the files that were published. */
    private void drop(LocalDate day) {
        boolean anyAside = tape.deliveries().stream()
                .anyMatch(delivery ->
                        delivery.setAside() && delivery.ownDays(market).contains(day));
        Tape rest = tape.without(
                day, delivery -> anyAside ? delivery.setAside() : !present.contains(delivery.serial()), market);
        out.accept(
                rest.equals(tape)
                        ? "no archived file gives " + day
                        : "forgot " + (anyAside ? "what was set aside of " : "") + day);
        tape = rest;
    }

    /**
     * A file that got a day blocked may have been taken away because it was wrong, or just archived. So it neither counts
     * nor is lost: it waits to come back, or for its day to be accepted or dropped.
     */
    private void setAside(State state) {
        List<LocalDate> accepted = settings.accepted();
        tape = tape.map(delivery ->
                present.contains(delivery.serial()) || !Collections.disjoint(delivery.ownDays(market), accepted)
                        ? delivery.withSetAside(false)
                        : delivery);
        for (LocalDate day : state.blocked().keySet()) {
            List<Delivery> unchecked = tape.deliveries().stream()
                    .filter(delivery -> delivery.serial() > state.passedSerial()
                            && delivery.serial() <= state.last().lastSerial()
                            && delivery.ownDays(market).contains(day)
                            && !accepted.contains(day))
                    .toList();
            // New trades are the likelier cause, and a sound correction must not be held back over them.
            boolean byTrades = unchecked.stream().anyMatch(Delivery::hasTrades);
            tape = tape.map(delivery -> unchecked.contains(delivery)
                            && delivery.hasTrades() == byTrades
                            && !present.contains(delivery.serial())
                    ? delivery.withSetAside(true)
                    : delivery);
        }
    }
}
