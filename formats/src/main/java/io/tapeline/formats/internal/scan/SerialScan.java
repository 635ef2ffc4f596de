package io.tapeline.formats.internal.scan;

import io.tapeline.indicators.internal.TickSink;
import io.tapeline.schemas.RejectedLine;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A scan's steps, one after another on this thread: find corrections and overlaps, read, correct, and count. No job reads this
 * way. It lets the tests of every module try a rule about files without starting a runner.
 */
public final class SerialScan {
    private SerialScan() {}

    /** Flushes the sink after each split, as if each had a worker of its own. */
    public static List<FileReport> run(Scan scan, TickSink sink, Consumer<RejectedLine> rejects) {
        List<Split> splits = scan.splits();
        CorrectedIds corrected = FirstPass.isNeededFor(scan) ? firstPass(scan) : CorrectedIds.NONE;

        List<Tally> tallies = new ArrayList<>();
        Map<Integer, List<HeldLines>> buckets = new HashMap<>();
        var held = new HeldLines.Packer(
                scan,
                lines -> buckets.computeIfAbsent(lines.bucket(), first -> new ArrayList<>())
                        .add(lines),
                tallies::add);
        for (Split split : splits) {
            split.ranges()
                    .forEach(range -> RangeScanner.read(
                            scan, range, corrected, new RangeScanner.Outputs(sink, held, tallies::add)));
            held.flush();
            sink.flush();
        }

        Set<LocalDate> days =
                tallies.stream().flatMap(tally -> tally.days().stream()).collect(Collectors.toSet());
        buckets.values().forEach(bucket -> tallies.addAll(Corrections.apply(bucket, scan, days, sink)));
        sink.flush();
        return reports(scan, tallies, rejects);
    }

    /** Adds up the tallies of all ranges, and sorts the list. */
    public static List<FileReport> reports(Scan scan, List<Tally> tallies, Consumer<RejectedLine> rejects) {
        List<FileAccount> accounts = IntStream.range(0, scan.files().size())
                .mapToObj(file -> new FileAccount(scan, file, rejects))
                .toList();
        tallies.sort(Comparator.comparingLong(Tally::order));
        tallies.forEach(tally -> accounts.get(Range.fileOf(tally.order())).add(tally));
        return accounts.stream().map(FileAccount::report).toList();
    }

    static CorrectedIds firstPass(Scan scan) {
        boolean findsOverlaps = Overlaps.arePossibleIn(scan);
        List<FirstPass> passes = scan.splits().stream()
                .flatMap(split -> split.ranges().stream())
                .map(range -> FirstPass.over(scan, range, findsOverlaps))
                .toList();
        List<Overlaps.OnDay> overlaps = new ArrayList<>();
        passes.stream()
                .flatMap(pass -> pass.footprints().stream())
                .collect(Collectors.groupingBy(Footprint::day))
                .forEach((day, footprints) -> Overlaps.on(day, footprints).ifPresent(overlaps::add));
        return new CorrectedIds(passes.stream().map(FirstPass::correctedIds).toList(), new Overlaps(overlaps));
    }
}
