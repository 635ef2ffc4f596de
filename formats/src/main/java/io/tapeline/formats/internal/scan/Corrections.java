package io.tapeline.formats.internal.scan;

import static java.util.Objects.requireNonNullElse;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.ParsedLine;
import io.tapeline.formats.internal.layout.RowKind;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.TickSink;
import io.tapeline.pipelines.BadInputException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Applies cancellations and amendments to the trades that share their instrument, venue and trade id.
 *
 * <p>Corrections apply in order of publication, or else of input. So a cancellation and then an amendment, which is how
 * MiFID II reports a change, leaves the amended trade.
 */
public final class Corrections {
    private static final Comparator<ParsedLine.Entry> PUBLICATION_ORDER =
            Comparator.comparingLong(ParsedLine.Entry::published).thenComparingLong(line -> line.tick().sequence);

    private final Set<LocalDate> daysRead;
    private final Tallies tallies = new Tallies();
    private Day day;

    private record TradeId(String instrument, String venue, String id) {}

    private Corrections(ZoneId zone, Set<LocalDate> daysRead) {
        this.daysRead = daysRead;
        day = Day.of(LocalDate.EPOCH, zone);
    }

    /** Gives the sink the trades and bars of one whole bucket that stand, and returns tallies of those that do not. */
    public static List<Tally> apply(Iterable<HeldLines> bucket, Scan scan, Set<LocalDate> daysRead, TickSink sink) {
        Map<TradeId, List<ParsedLine.Entry>> byId = new LinkedHashMap<>();
        List<ParsedLine.Entry> bars = new ArrayList<>();
        for (HeldLines held : bucket) {
            held.forEach(line -> {
                if (line.tick().bar == null) {
                    var id = new TradeId(line.instrument(), line.venue(), line.id());
                    byId.computeIfAbsent(id, first -> new ArrayList<>(2)).add(line);
                } else {
                    bars.add(line);
                }
            });
        }
        Corrections corrections = new Corrections(scan.layout().zone(), daysRead);
        Repeats repeats = new Repeats(scan, corrections.tallies);
        Consumer<ParsedLine.Entry> use = line -> sink.series(line.instrument()).accept(line.tick(), line.currency());
        byId.values()
                .forEach(lines ->
                        corrections.standing(repeats.distinctTrades(lines)).forEach(use));
        repeats.distinctBars(bars).forEach(use);
        return corrections.tallies.drain();
    }

    private List<ParsedLine.Entry> standing(List<ParsedLine.Entry> lines) {
        List<ParsedLine.Entry> standing = new ArrayList<>();
        Set<LocalDate> tradedOn = new TreeSet<>();
        for (ParsedLine.Entry line : lines) {
            if (line.kind() == RowKind.TRADE) {
                standing.add(line);
                tradedOn.add(dateOf(line));
            }
        }
        lines.sort(PUBLICATION_ORDER);
        for (ParsedLine.Entry line : lines) {
            if (line.kind() != RowKind.TRADE) {
                correct(standing, line, tradedOn);
            }
        }
        return standing;
    }

    private void correct(List<ParsedLine.Entry> standing, ParsedLine.Entry correction, Set<LocalDate> tradedOn) {
        LocalDate date = dateOf(correction);
        Predicate<ParsedLine.Entry> isOriginal = originalsOf(correction, tradedOn);
        LocalDate corrected = null;
        for (ParsedLine.Entry trade : standing) {
            if (isOriginal.test(trade)) {
                tallies.cancel(trade);
                corrected = requireNonNullElse(corrected, dateOf(trade));
            }
        }
        standing.removeIf(isOriginal);

        boolean cancels = correction.kind() == RowKind.CANCELLATION;
        boolean dayWasRead = daysRead.contains(date);
        if (cancels) {
            tallies.cancel(correction);
        } else if (dayWasRead) {
            standing.add(correction);
        } else {
            tallies.skip(correction);
        }

        Correction.Outcome failure = dayWasRead ? Correction.Outcome.NO_ORIGINAL : Correction.Outcome.DAY_NOT_READ;
        Correction.Outcome outcome = (cancels ? corrected != null : dayWasRead) ? Correction.Outcome.APPLIED : failure;
        corrected = requireNonNullElse(corrected, date);
        if (outcome != Correction.Outcome.APPLIED || !corrected.equals(date)) {
            tallies.of(correction)
                    .corrections
                    .add(new Correction(
                            correction.tick().sequence, correction.instrument(), correction.id(), corrected, outcome));
        }
    }

    /** Some feeds number each day's trades afresh, so an id that several days have means the correction's own day. */
    private Predicate<ParsedLine.Entry> originalsOf(ParsedLine.Entry correction, Set<LocalDate> tradedOn) {
        LocalDate date = dateOf(correction);
        if (tradedOn.size() <= 1) {
            // The trade that it means is on its own day, unseen, and a later day has used the id again.
            boolean meansAnother = !daysRead.contains(date) && tradedOn.stream().anyMatch(date::isBefore);
            return trade -> !meansAnother;
        }
        if (!tradedOn.contains(date) && daysRead.contains(date)) {
            throw new BadInputException("a correction of " + date + " names trade " + Cells.shown(correction.id())
                    + " of " + Cells.shown(correction.instrument()) + ", but trades on other days share that id: "
                    + tradedOn + "; choose an id: column that is unique, or read those days one at a time");
        }
        return trade -> dateOf(trade).equals(date);
    }

    private LocalDate dateOf(ParsedLine.Entry line) {
        day = day.orContaining(line.tick().time);
        return day.date();
    }
}
