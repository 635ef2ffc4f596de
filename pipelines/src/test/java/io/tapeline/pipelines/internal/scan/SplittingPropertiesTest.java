package io.tapeline.pipelines.internal.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.tapeline.indicators.internal.AverageRow;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.RunningVwap;
import io.tapeline.indicators.internal.Slicing;
import io.tapeline.indicators.internal.SlidingMean;
import io.tapeline.indicators.internal.Studies;
import io.tapeline.pipelines.TestDays;
import io.tapeline.pipelines.internal.calc.SliceMerge;
import io.tapeline.pipelines.internal.calc.SliceTable;
import io.tapeline.pipelines.internal.job.Account;
import io.tapeline.pipelines.internal.wire.Block;
import io.tapeline.schemas.RejectedLine;
import io.tapeline.testing.BruteForce;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tuned path gives the reference's answer wherever files are cut, down to every byte. */
class SplittingPropertiesTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sumsDoNotDependOnSplitsOrLineOrder(int seed) throws IOException {
        TestDays days = TestDays.write(folder, seed, 60);
        var vwap = new RunningVwap(Cutoffs.At.USUAL, TestDays.PARIS, Rounding.DEFAULT);
        var bars = new BarSeries(Duration.ofHours(3), Studies.NONE, TestDays.PARIS, Rounding.DEFAULT);
        for (long batchBytes : List.of(seed == 0 ? 1L : 17L + seed, 200L + seed, 1L << 20)) {
            Scan scan = Reading.scan(folder, "euronext").withBatchBytes(batchBytes);
            assertThat(rows(scan, vwap, days))
                    .isNotEmpty()
                    .isEqualTo(BruteForce.vwap(days.deals(), TestDays.PARIS, Cutoffs.At.USUAL.times()));
            assertThat(rows(scan, bars, days))
                    .isEqualTo(BruteForce.bars(days.deals(), TestDays.PARIS, Duration.ofHours(3)));
        }
    }

    @Test
    void moreSlicesThanATableHoldsAreMergedInOrder() throws IOException {
        List<Integer> millis =
                new ArrayList<>(IntStream.range(0, 150_000).boxed().toList());
        Collections.shuffle(millis, new Random(1));
        Files.write(
                folder.resolve("20100104.txt"),
                millis.stream()
                        .map(milli -> "N;A;" + LocalTime.ofNanoOfDay(milli * 1_000_000L) + ";1;" + milli)
                        .toList());
        Scan scan = Reading.scan(folder, "euronext");
        var mean = new SlidingMean(Duration.ofMillis(2), null, TestDays.PARIS, Rounding.DEFAULT);

        List<AverageRow> rows = new ArrayList<>();
        try (SliceMerge merge =
                new SliceMerge(sums(scan, mean, new Ledger(scan, reject -> {})).get("A"))) {
            merge.calculate(mean, rows::add);
        }

        assertThat(rows.stream()
                        .skip(2)
                        .map(row -> row.average().intValueExact())
                        .toList())
                .isEqualTo(IntStream.range(1, 149_999).boxed().toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyLineIsAccountedForAndNumberedFromTheFilesStart(int seed) throws IOException {
        Random random = new Random(seed);
        List<String> kinds = List.of(
                "N;A;09:00:00;1;2", "C;A;09:00:00;3;310;24.6;50;24.5", "", "N;A;09:00:00;1;abc", "N;B;09:00:00;1;2");
        List<String> lines = new ArrayList<>(List.of(kinds.get(0)));
        random.ints(3_000, 0, kinds.size()).forEach(kind -> lines.add(kinds.get(kind)));
        Files.write(folder.resolve("20100104.txt"), lines);

        Reading reading =
                Reading.of(Reading.scan(folder, "euronext").only(List.of("a")).withBatchBytes(50L << seed));

        long used = Collections.frequency(lines, kinds.get(0));
        long rejected = Collections.frequency(lines, kinds.get(3));
        assertThat(reading.lines())
                .isEqualTo(new LineCounts(lines.size(), used, lines.size() - used - rejected, 0, rejected));
        assertThat(reading.rejects())
                .extracting(RejectedLine::getPosition)
                .isEqualTo(LongStream.rangeClosed(1, lines.size())
                        .filter(number -> lines.get((int) number - 1).endsWith("abc"))
                        .boxed()
                        .toList());
    }

    @Test
    void smallFilesShareABatchAndLargeOnesAreCut() throws IOException {
        for (int day = 10; day < 20; day++) {
            Files.writeString(folder.resolve("201001" + day + ".txt"), "N;A;09:00:00;1;2\n".repeat(10));
        }
        assertThat(Reading.scan(folder, "euronext").batches()).hasSize(1);
        assertThat(Reading.scan(folder, "euronext").withBatchBytes(100).batches())
                .hasSize(20);
    }

    private static Map<String, List<Block>> sums(Scan scan, Slicing slicing, Ledger ledger) {
        Map<String, List<Block>> groups = new TreeMap<>();
        var tables = new SliceTable.Factory(slicing, SliceTable.Grouping.INSTRUMENT);
        Reading.run(
                scan,
                () -> tables.open(sum -> groups.computeIfAbsent(sum.getKey(), key -> new ArrayList<>())
                        .add(sum.getValue())),
                ledger);
        groups.values().forEach(blocks -> Collections.shuffle(blocks, new Random(0)));
        return groups;
    }

    private static List<String> rows(Scan scan, Calculation<?> calculation, TestDays days) throws IOException {
        Ledger ledger = new Ledger(scan, reject -> {});
        List<String> rows = new ArrayList<>();
        for (List<Block> group : sums(scan, calculation, ledger).values()) {
            try (SliceMerge merge = new SliceMerge(group)) {
                merge.calculate(
                        calculation,
                        row -> rows.add(BruteForce.line(
                                merge.instrument(),
                                Nanos.toInstant(row.time()).atZone(TestDays.PARIS),
                                row.values().toArray())));
            }
        }
        assertThat(Account.total(ledger.reports()))
                .isEqualTo(new LineCounts(
                        days.lines(),
                        days.deals().size(),
                        days.lines() - days.deals().size(),
                        0,
                        0));
        return rows;
    }
}
