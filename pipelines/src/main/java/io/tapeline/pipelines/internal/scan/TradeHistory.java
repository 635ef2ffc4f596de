package io.tapeline.pipelines.internal.scan;

import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.layout.ParsedLine;
import io.tapeline.pipelines.internal.layout.RowKind;
import io.tapeline.pipelines.internal.wire.Block;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.KV;

/**
 * The lines that share one instrument and trade id, and what is left of them once the corrections among them apply.
 *
 * <p>Corrections apply in order of publication, or else of input. So a cancellation and then an amendment, which is how
 * MiFID II reports a change, leaves the amended trade.
 */
final class TradeHistory {
    private final ZoneId zone;
    private final Set<LocalDate> daysRead;
    private final Consumer<Tally> tallies;
    private final List<ParsedLine.Entry> standing = new ArrayList<>();

    TradeHistory(ZoneId zone, Set<LocalDate> daysRead, Consumer<Tally> tallies) {
        this.zone = zone;
        this.daysRead = daysRead;
        this.tallies = tallies;
    }

    static KV<String, Block> pack(ParsedLine.Entry entry) {
        Packed.Writer out = new Packed.Writer();
        out.text(entry.kind().name());
        Stream.of(entry.instrument(), entry.currency(), entry.id()).forEach(out::text);
        out.number(entry.published());
        out.number(entry.tick().time);
        out.decimal(entry.tick().price.value());
        out.decimal(entry.tick().volume.value());
        return KV.of(entry.instrument() + "\n" + entry.id(), Blocks.of(entry.tick().sequence, out));
    }

    static ParsedLine.Entry unpack(Block block) {
        Packed.Reader in = Blocks.reader(block);
        return new ParsedLine.Entry(
                RowKind.valueOf(in.text()),
                in.text(),
                in.text(),
                in.text(),
                in.number(),
                Tick.trade(in.number(), block.getOrder(), in.decimal(), in.decimal()));
    }

    /** Returns the trades that stand. Every line gets a tally. */
    List<ParsedLine.Entry> settle(List<ParsedLine.Entry> lines) {
        lines.stream().filter(line -> line.kind() == RowKind.TRADE).forEach(standing::add);
        Set<LocalDate> tradedOn = standing.stream().map(this::dateOf).collect(Collectors.toCollection(TreeSet::new));
        lines.stream()
                .filter(line -> line.kind() != RowKind.TRADE)
                .sorted(Comparator.comparingLong(ParsedLine.Entry::published)
                        .thenComparingLong(line -> line.tick().sequence))
                .forEach(correction -> apply(correction, tradedOn));
        standing.forEach(line -> count(line, tally -> tally.used++));
        return standing;
    }

    private void apply(ParsedLine.Entry correction, Set<LocalDate> tradedOn) {
        LocalDate date = dateOf(correction);
        List<ParsedLine.Entry> originals = originalsOf(correction, tradedOn);
        standing.removeAll(originals);
        originals.forEach(original -> count(original, tally -> tally.cancelled++));

        boolean dayWasRead = daysRead.contains(date);
        boolean replaces = correction.kind() == RowKind.AMENDMENT && dayWasRead;
        Correction.Outcome outcome;
        if (replaces || (correction.kind() == RowKind.CANCELLATION && !originals.isEmpty())) {
            outcome = Correction.Outcome.APPLIED;
        } else {
            outcome = dayWasRead ? Correction.Outcome.NO_ORIGINAL : Correction.Outcome.DAY_NOT_READ;
        }
        LocalDate corrected = originals.isEmpty() ? date : dateOf(originals.get(0));
        count(correction, tally -> {
            tally.corrections.add(new Correction(correction.instrument(), correction.id(), corrected, outcome));
            tally.cancelled += correction.kind() == RowKind.CANCELLATION ? 1 : 0;
            tally.skipped += correction.kind() == RowKind.AMENDMENT && !replaces ? 1 : 0;
        });
        if (replaces) {
            standing.add(correction);
        }
    }

    /** Some feeds number each day's trades afresh, so an id that several days have means the correction's own day. */
    private List<ParsedLine.Entry> originalsOf(ParsedLine.Entry correction, Set<LocalDate> tradedOn) {
        LocalDate date = dateOf(correction);
        if (tradedOn.size() <= 1) {
            // The trade that it means is on its own day, unseen, and a later day has used the id again.
            boolean meansAnother = !daysRead.contains(date) && tradedOn.stream().anyMatch(date::isBefore);
            return meansAnother ? List.of() : List.copyOf(standing);
        }
        if (!tradedOn.contains(date) && daysRead.contains(date)) {
            throw new BadInputException("a correction of " + date + " names trade " + Cells.shown(correction.id())
                    + " of "
                    + Cells.shown(correction.instrument()) + ", but trades on other days share that id: " + tradedOn
                    + "; choose an id: column that is unique, or read those days one at a time");
        }
        return standing.stream().filter(line -> dateOf(line).equals(date)).toList();
    }

    private LocalDate dateOf(ParsedLine.Entry line) {
        return Day.containing(line.tick().time, zone).date();
    }

    private void count(ParsedLine.Entry line, Consumer<Tally> outcome) {
        Tally tally = new Tally(line.tick().sequence);
        outcome.accept(tally);
        tallies.accept(tally);
    }
}
