package io.tapeline.pipelines.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.BarSize;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.indicators.internal.Calculator;
import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.RunningVwap;
import io.tapeline.indicators.internal.SlidingMean;
import io.tapeline.indicators.internal.Splits;
import io.tapeline.indicators.internal.Studies;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.indicators.internal.TradeFilter;
import io.tapeline.indicators.internal.VwapRow;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TimelineTest {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");
    private static final long MINUTE = 60 * Nanos.PER_SECOND;

    /** Two hours before the day on which the clocks go back. */
    private static final long START = Nanos.of(Instant.parse("2010-10-30T20:00:00Z"));

    private static final List<Calculation<?>> CALCULATIONS = List.of(
            new SlidingMean(Duration.ofMinutes(15), null, TradeFilter.all(PARIS), Rounding.DEFAULT),
            new SlidingMean(Duration.ofMinutes(21), Duration.ofMinutes(7), TradeFilter.all(PARIS), Rounding.DEFAULT),
            new RunningVwap(Cutoffs.At.USUAL, TradeFilter.all(PARIS), Rounding.DEFAULT),
            new RunningVwap(new Cutoffs.Every(Duration.ofMinutes(10)), TradeFilter.all(PARIS), Rounding.toDecimals(3)),
            new BarSeries(BarSize.of(Duration.ofDays(1)), Studies.NONE, TradeFilter.all(PARIS), Rounding.DEFAULT),
            new BarSeries(
                    BarSize.of(Duration.ofMinutes(5)),
                    Studies.parse(List.of("rsi:4", "bollinger:5:2", "vwma:3"), List.of("sma:3", "ema:6")),
                    TradeFilter.all(PARIS),
                    Rounding.DEFAULT));

    static Stream<Arguments> cases() {
        return CALCULATIONS.stream()
                .flatMap(calculation -> LongStream.range(0, 12).mapToObj(seed -> Arguments.of(calculation, seed)));
    }

    /** Disorder, quiet spells, checkpoints and crashes, all at random. */
    @ParameterizedTest
    @MethodSource("cases")
    <R extends Row> void theHighestRevisionOfEachRowIsTheBatchResult(Calculation<R> calculation, long seed)
            throws Rejection {
        Random random = new Random(seed);
        Timing timing = new Timing(Duration.ofMinutes(seed % 3 * 8), Duration.ofSeconds(30));
        List<Tick> ticks = ticks(random, 400);
        NavigableMap<Long, NavigableMap<Long, List<String>>> sent = new TreeMap<>();
        SentRows.Outlet<R> outlet = (row, revision) -> {
            List<String> before =
                    sent.computeIfAbsent(row.time(), time -> new TreeMap<>()).put(revision, cells(row));
            assertThat(before).as("one revision, one content").isIn(null, cells(row));
        };

        Timeline<R> timeline = new Timeline<>(calculation, Splits.NONE, timing);
        byte[] checkpoint = saved(timeline);
        int checkpointed = 0;
        int published = 0;
        long now = 0;
        boolean restored = false;
        for (int next = 0; next < ticks.size(); ) {
            now += random.nextInt(1000);
            if (restored) {
                timeline.suspectForgottenRows(now);
                restored = false;
            }
            Tick tick = ticks.get(next++);
            published = Math.max(published, next);
            if (!timeline.isLate(tick)) {
                timeline.add(new Quote(tick, ""), now, outlet);
            }
            int dice = random.nextInt(30);
            if (dice < 5) {
                checkpoint = saved(timeline);
                checkpointed = next;
            }
            // As in the job, the idle clock runs only on what a checkpoint holds, and with no backlog.
            if (dice < 3 && next == published) {
                for (int step = 0; step < 3; step++) {
                    now += random.nextInt(2_000_000);
                    timeline.runClock(now, outlet);
                }
            }
            if (dice == 0 || dice == 29) {
                timeline = new Timeline<>(calculation, Splits.NONE, timing);
                timeline.restore(new Packed.Reader(checkpoint));
                next = checkpointed;
                restored = true;
            }
        }
        for (long alarm = now; alarm != Timeline.NO_ALARM; ) {
            alarm = timeline.runClock(alarm, outlet);
        }

        Map<Long, List<String>> highest = new TreeMap<>();
        sent.forEach(
                (time, revisions) -> highest.put(time, revisions.lastEntry().getValue()));
        assertThat(highest).isNotEmpty().isEqualTo(batch(calculation, notLate(ticks, timing.grace())));
    }

    @ParameterizedTest
    @MethodSource("cases")
    <R extends Row> void withoutQuietSpellsEachRowGoesOnceInTimeOrder(Calculation<R> calculation, long seed)
            throws Rejection {
        Timing timing = new Timing(Duration.ofMinutes(seed), Duration.ofSeconds(30));
        List<Tick> ticks = notLate(ticks(new Random(seed), 400), timing.grace());
        Timeline<R> timeline = new Timeline<>(calculation, Splits.NONE, timing);
        List<Map.Entry<Long, List<String>>> sent = new ArrayList<>();
        SentRows.Outlet<R> outlet = (row, revision) -> {
            assertThat(revision).isZero();
            sent.add(Map.entry(row.time(), cells(row)));
        };
        for (Tick tick : ticks) {
            assertThat(timeline.isLate(tick)).isFalse();
            timeline.add(new Quote(tick, ""), 0, outlet);
        }
        timeline.runClock(Standing.FLUSHED, outlet);

        assertThat(sent).containsExactlyElementsOf(batch(calculation, ticks).entrySet());
    }

    @Test
    void stateDoesNotGrowWithTheLengthOfTheRun() throws Rejection {
        var mean = new SlidingMean(Duration.ofHours(1), null, TradeFilter.all(PARIS), Rounding.DEFAULT);
        var timeline = new Timeline<>(mean, Splits.NONE, new Timing(Duration.ofMinutes(1), Duration.ZERO));
        List<Integer> sizes = new ArrayList<>();
        for (int second = 1; second <= 100_000; second++) {
            Tick tick = Tick.trade(START + second * Nanos.PER_SECOND, second, BigDecimal.TEN, BigDecimal.ONE);
            timeline.add(new Quote(tick, ""), second, (row, revision) -> {});
            if (second % 5_000 == 0) {
                timeline.runClock(
                        second + 1, (row, revision) -> assertThat(row.count()).isEqualTo(3601));
                sizes.add(saved(timeline).length);
            }
        }
        assertThat(Collections.max(sizes)).isLessThan(sizes.get(0) + 100);
    }

    @Test
    void aSecondCurrencyIsRefusedUntilANewDayMakesItHarmless() throws Rejection {
        var vwap = new RunningVwap(Cutoffs.At.USUAL, TradeFilter.all(PARIS), Rounding.DEFAULT);
        var timeline = new Timeline<>(vwap, Splits.NONE, new Timing(Duration.ZERO, Duration.ZERO));
        List<BigDecimal> sent = new ArrayList<>();
        SentRows.Outlet<VwapRow> outlet = (row, revision) -> sent.add(row.vwap());
        timeline.add(new Quote(Tick.trade(START, 1, BigDecimal.ONE, BigDecimal.ONE), "EUR"), 0, outlet);

        Quote sameDay = new Quote(Tick.trade(START + MINUTE, 2, BigDecimal.TEN, BigDecimal.ONE), "USD");
        assertThatThrownBy(() -> timeline.add(sameDay, 0, outlet)).hasMessageContaining("never averaged");

        timeline.add(new Quote(Tick.trade(START + 180 * MINUTE, 3, BigDecimal.TEN, BigDecimal.ONE), "USD"), 0, outlet);
        timeline.runClock(Standing.FLUSHED, outlet);
        assertThat(sent).containsExactly(BigDecimal.TEN, BigDecimal.TEN, BigDecimal.TEN);
    }

    @Test
    void eachDayWithinTheGraceKeepsItsOwnCurrencyThroughARestart() throws Rejection {
        var vwap = new RunningVwap(Cutoffs.At.USUAL, TradeFilter.all(PARIS), Rounding.DEFAULT);
        Timing timing = new Timing(Duration.ofMinutes(10), Duration.ZERO);
        SentRows.Outlet<VwapRow> outlet = (row, revision) -> {};
        var before = new Timeline<>(vwap, Splits.NONE, timing);
        before.add(afterMidnight(-2, "EUR"), 0, outlet);
        before.add(afterMidnight(1, "USD"), 0, outlet);
        var timeline = new Timeline<>(vwap, Splits.NONE, timing);
        timeline.restore(new Packed.Reader(saved(before)));

        assertThatThrownBy(() -> timeline.add(afterMidnight(-1, "USD"), 0, outlet))
                .hasMessageContaining("in USD and earlier records are in EUR");
        timeline.add(afterMidnight(-1, "EUR"), 0, outlet);
        assertThatThrownBy(() -> timeline.add(afterMidnight(2, "EUR"), 0, outlet))
                .hasMessageContaining("in EUR and earlier records are in USD");
    }

    @Test
    void aWindowThatSpansDaysKeepsOneCurrency() throws Rejection {
        var mean = new SlidingMean(Duration.ofMinutes(15), null, TradeFilter.all(PARIS), Rounding.DEFAULT);
        var timeline = new Timeline<>(mean, Splits.NONE, new Timing(Duration.ZERO, Duration.ZERO));
        timeline.add(afterMidnight(-2, "EUR"), 0, (row, revision) -> {});
        timeline.add(afterMidnight(1, ""), 0, (row, revision) -> {});

        assertThatThrownBy(() -> timeline.add(afterMidnight(2, "USD"), 0, (row, revision) -> {}))
                .hasMessageContaining("never averaged");
    }

    private static Quote afterMidnight(int minutes, String currency) {
        return new Quote(Tick.trade(START + (120 + minutes) * MINUTE, 0, BigDecimal.TEN, BigDecimal.ONE), currency);
    }

    private static List<Tick> ticks(Random random, int count) {
        List<Tick> ticks = new ArrayList<>();
        long front = START;
        for (int sequence = 0; sequence < count; sequence++) {
            front += (random.nextInt(40) == 0 ? 180 : random.nextInt(4)) * MINUTE;
            long time = front - (random.nextInt(4) == 0 ? random.nextInt(20) * MINUTE : 0);
            BigDecimal price = BigDecimal.valueOf(9_990 + random.nextInt(20), 2);
            ticks.add(Tick.trade(time, sequence, price, BigDecimal.valueOf(random.nextInt(50))));
        }
        return ticks;
    }

    private static List<Tick> notLate(List<Tick> ticks, Duration grace) {
        return IntStream.range(0, ticks.size())
                .filter(index -> ticks.subList(0, index).stream()
                        .allMatch(earlier -> earlier.time - ticks.get(index).time <= grace.toNanos()))
                .mapToObj(ticks::get)
                .toList();
    }

    private static <R extends Row> Map<Long, List<String>> batch(Calculation<R> calculation, List<Tick> ticks) {
        Map<Long, List<String>> rows = new TreeMap<>();
        Consumer<R> keep = row -> rows.put(row.time(), cells(row));
        Calculator<R> calculator = calculation.start();
        ticks.stream()
                .sorted(Comparator.comparingLong(tick -> tick.time))
                .forEach(tick -> calculator.add(
                        calculation.sliceOf(tick, calculation.market().dayOf(tick.time)), keep));
        calculator.finish(keep);
        return rows;
    }

    private static List<String> cells(Row row) {
        return row.values().stream()
                .map(cell -> cell instanceof BigDecimal number ? Text.number(number) : String.valueOf(cell))
                .toList();
    }

    private static byte[] saved(Timeline<?> timeline) {
        Packed.Writer out = new Packed.Writer();
        timeline.save(out);
        return out.toArray();
    }
}
