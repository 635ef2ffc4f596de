package io.tapeline.workflows.internal.tape;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.layout.Field;
import io.tapeline.formats.internal.layout.FileNames;
import io.tapeline.formats.internal.layout.FilePlan;
import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.layout.Notes;
import io.tapeline.formats.internal.scan.LineCounts;
import io.tapeline.formats.internal.scan.Remarks;
import io.tapeline.indicators.internal.Market;
import io.tapeline.pipelines.internal.daily.Checksums;
import io.tapeline.pipelines.internal.daily.DailyJobs;
import io.tapeline.transforms.internal.Locations;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A file that was delivered, and what stands of it on the tape.
 *
 * @param serial rises with each new file. A file that is read again with the same text keeps its own
 * @param key its path below the input, less any suffix of compression
 * @param file where it was last seen
 * @param lines as it was read, before any trade was corrected or left out
 * @param setAside whether it got a day blocked and was then taken away, so that it does not count
 */
public record Delivery(
        long serial,
        String key,
        InputFile file,
        Checksums checksums,
        Reading reading,
        LineCounts lines,
        List<String> remarks,
        List<Part> parts,
        boolean setAside) {
    /**
     * How the file was read.
     *
     * @param layout a digest; empty if the file has not been read to the tape
     * @param zone the one that its times were read in; null if they would be the same in any
     * @param barSize null for trades
     */
    public record Reading(
            String layout,
            @Nullable String zone,
            SortedSet<Field> fields,
            boolean datesOnly,
            @Nullable Duration barSize,
            boolean mayLackPrices) {
        public boolean fits(ZoneId exchange) {
            return zone == null || ZoneId.of(zone).getRules().equals(exchange.getRules());
        }
    }

    public static Delivery of(long serial, String key, DailyJobs.Copied copied, String layoutDigest) {
        FilePlan plan = copied.report().plan();
        Layout layout = plan.layout();
        List<Part> parts = copied.files().stream().map(Part::new).toList();
        var reading = new Reading(
                layoutDigest,
                plan.followsZone() ? layout.zone().getId() : null,
                new TreeSet<>(plan.shape().columns().indexes().keySet()),
                plan.shape().datesOnly(),
                layout.barSize().orElse(null),
                layout.hasConditions() || copied.report().notes().seen().containsKey(Notes.Kind.BAR_WITHOUT_CLOSE));
        return new Delivery(
                serial,
                key,
                plan.file(),
                copied.checksums(),
                reading,
                copied.report().lines(),
                Remarks.about(List.of(copied.report())),
                parts.isEmpty()
                        ? plan.dateInName().map(date -> Part.withoutFile(date, layout.zone(), 0)).stream()
                                .toList()
                        : parts,
                false);
    }

    public String name() {
        return file.name();
    }

    Optional<LocalDate> dateInName() {
        return FileNames.dates(name()).stream().findFirst();
    }

    /** A name can give a date or an instrument, but the folder gives nothing. */
    public boolean isSameFileAs(String otherKey, Checksums others) {
        return Locations.name(key).equals(Locations.name(otherKey))
                && checksums.text().equals(others.text());
    }

    public boolean hasTrades() {
        return parts.stream().anyMatch(part -> !part.corrects());
    }

    /** The trading days of some of its parts. */
    public SortedSet<LocalDate> days(Market market, Predicate<Part> which) {
        return parts.stream()
                .filter(which)
                .flatMap(part -> part.days(market).stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public Delivery seenAs(String otherKey, InputFile other) {
        return new Delivery(serial, otherKey, other, checksums, reading, lines, remarks, parts, setAside);
    }

    public Delivery with(List<Part> others) {
        return new Delivery(serial, key, file, checksums, reading, lines, remarks, others, setAside);
    }

    public Delivery withSetAside(boolean aside) {
        return new Delivery(serial, key, file, checksums, reading, lines, remarks, parts, aside);
    }

    /** The days that it is a file of: those of its trades, or else those that it corrects. */
    public SortedSet<LocalDate> ownDays(Market market) {
        boolean hasTrades = hasTrades();
        return days(market, part -> part.corrects() != hasTrades);
    }

    public Delivery map(UnaryOperator<Part> change) {
        return with(parts.stream().map(change).toList());
    }

    /** Empty if nothing is left. */
    Optional<Delivery> keeping(Predicate<Part> kept) {
        List<Part> rest = parts.stream().filter(kept).toList();
        return rest.isEmpty() ? Optional.empty() : Optional.of(with(rest));
    }

    FilePlan plan(Layout layout) {
        return FilePlan.ofTape(Locations.STORAGE, file, layout, reading.fields, reading.datesOnly, reading.barSize);
    }
}
