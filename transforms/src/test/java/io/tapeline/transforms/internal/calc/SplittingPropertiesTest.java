package io.tapeline.transforms.internal.calc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tapeline.formats.internal.Storage;
import io.tapeline.formats.internal.layout.Layouts;
import io.tapeline.formats.internal.scan.LineCounts;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.SerialScan;
import io.tapeline.indicators.internal.Actions;
import io.tapeline.indicators.internal.AverageRow;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.BarSize;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.RunningVwap;
import io.tapeline.indicators.internal.SliceRun;
import io.tapeline.indicators.internal.SliceTable;
import io.tapeline.indicators.internal.SlidingMean;
import io.tapeline.indicators.internal.Studies;
import io.tapeline.indicators.internal.TradeFilter;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.testing.BruteForce;
import io.tapeline.testing.TestDays;
import io.tapeline.transforms.internal.InputFiles;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The tuned path gives the reference's answer wherever files are cut, down to every byte. */
class SplittingPropertiesTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 6);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sumsDoNotDependOnSplitsOrLineOrder(int seed) throws IOException {
        TestDays days = TestDays.write(folder, seed, 60);
        var vwap = new RunningVwap(Cutoffs.At.USUAL, TradeFilter.all(TestDays.PARIS), Rounding.DEFAULT);
        var bars = new BarSeries(
                BarSize.of(Duration.ofHours(3)), Studies.NONE, TradeFilter.all(TestDays.PARIS), Rounding.DEFAULT);
        for (long splitBytes : List.of(seed == 0 ? 1L : 17L + seed, 200L + seed, 1L << 20)) {
            Scan scan = scan("euronext").withSplitBytes(splitBytes);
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
        Scan scan = scan("euronext");
        var mean = new SlidingMean(Duration.ofMillis(2), null, TradeFilter.all(TestDays.PARIS), Rounding.DEFAULT);

        List<AverageRow> rows = rows(scan, mean).values;

        assertThat(rows.stream()
                        .skip(2)
                        .map(row -> row.average().intValueExact())
                        .toList())
                .isEqualTo(IntStream.range(1, 149_999).boxed().toList());
    }

    @Test
    void twoCurrenciesOnOneDayFailAndAChangeBetweenDaysFailsOnlyWhatSpansThem() throws IOException {
        var days = new BarSeries(
                BarSize.of(Duration.ofDays(1)), Studies.NONE, TradeFilter.all(TestDays.PARIS), Rounding.DEFAULT);
        var mean = new BarSeries(
                BarSize.of(Duration.ofDays(1)),
                Studies.parse(List.of("sma:2"), List.of()),
                TradeFilter.all(TestDays.PARIS),
                Rounding.DEFAULT);
        String first = "isin,time,price,size,currency\nA,2026-07-01 10:00,1,1,HRK\n";

        Files.writeString(folder.resolve("x.csv"), first + "A,2026-07-01 11:00,2,1,EUR\n");
        assertThatThrownBy(() -> rows(scan("csv"), days))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("EUR and HRK on 2026-07-01", "keep:");

        Files.writeString(folder.resolve("x.csv"), first + "A,2026-07-02 11:00,2,1,EUR\n");
        assertThat(rows(scan("csv"), days).values).hasSize(2);
        assertThatThrownBy(() -> rows(scan("csv"), mean))
                .hasMessageContaining("EUR and HRK between 2026-07-01 and 2026-07-02");
    }

    private Scan scan(String layout) {
        return Scan.of(Storage.LOCAL, InputFiles.match(List.of(folder.toString())), Layouts.load(layout));
    }

    private record Rows<R>(List<R> values, List<String> lines, LineCounts counts) {}

    private static <R extends Row> Rows<R> rows(Scan scan, Calculation<R> calculation) throws IOException {
        Map<String, List<SliceRun>> groups = new TreeMap<>();
        var table = new SliceTable(
                calculation,
                run -> groups.computeIfAbsent(run.instrument(), key -> new ArrayList<>())
                        .add(run));
        var rows = new Rows<R>(
                new ArrayList<>(), new ArrayList<>(), LineCounts.total(SerialScan.run(scan, table, reject -> {})));
        for (List<SliceRun> group : groups.values()) {
            Collections.shuffle(group, new Random(0));
            try (SliceMerge merge = new SliceMerge(group.get(0).instrument())) {
                for (SliceRun run : group) {
                    merge.add(run);
                }
                merge.calculate(calculation, Actions.NONE, row -> {
                    rows.values.add(row);
                    rows.lines.add(BruteForce.line(
                            merge.instrument(),
                            Nanos.toInstant(row.time()).atZone(TestDays.PARIS),
                            row.values().toArray()));
                });
            }
        }
        return rows;
    }

    private static List<String> rows(Scan scan, Calculation<?> calculation, TestDays days) throws IOException {
        Rows<?> rows = rows(scan, calculation);
        assertThat(rows.counts)
                .isEqualTo(new LineCounts(
                        days.lines(),
                        days.deals().size(),
                        days.lines() - days.deals().size(),
                        0,
                        0));
        return rows.lines;
    }
}
