package io.tapeline.pipelines.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.Studies;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.calc.Results;
import io.tapeline.pipelines.internal.layout.Layouts;
import io.tapeline.pipelines.internal.output.Format;
import io.tapeline.pipelines.internal.scan.LineCounts;
import io.tapeline.testing.BruteForce;
import io.tapeline.testing.BruteForce.Deal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cancellations, amendments and currencies, through the whole job. */
class CorrectionsTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Duration DAY = Duration.ofDays(1);

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @TempDir
    Path folder;

    /** Each row is instrument, day of July, price, currency, volume, id, flag, and the minute of publication. */
    private void file(String name, List<String> rows) throws IOException {
        Stream<String> lines = rows.stream()
                .map(row -> row.split(" ", -1))
                .map(row -> String.join(
                        ";",
                        row[0],
                        "2026-07-0" + row[1] + "T10:00:00Z",
                        row[2],
                        row[3],
                        row[4],
                        row[5],
                        "\"ALGO;" + row[6] + ";\"",
                        "2026-07-09T10:0" + row[7] + ":00Z"));
        Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of("isin;tradeTime;price;currency;size;TVTIC;flags;publishedTime"), lines)
                        .toList());
    }

    private BatchJob.Outcome dailyBars(Runners runners, Studies studies) throws IOException {
        var job = new BatchJob(
                new Source(List.of(folder.toString()), Layouts.load("mifid"), List.of()),
                new Rejects(RejectLimit.NONE, null),
                Results.bars(new BarSeries(DAY, studies, BERLIN, Rounding.DEFAULT)),
                Format.CSV,
                new Destination.ToStream(out));
        try (Scratch scratch = new Scratch()) {
            return job.run(
                    job.source().scan().withBatchBytes(1_000),
                    runners.options(List.of(), scratch),
                    scratch,
                    new BatchJob.Watcher() {});
        }
    }

    private BatchJob.Outcome dailyBars(String... rows) throws IOException {
        file("trades.csv", List.of(rows));
        return dailyBars(new Runners("direct", List.of()), Studies.NONE);
    }

    private List<String> rows() {
        return out.toString(UTF_8).lines().skip(1).toList();
    }

    private List<String> notionals() {
        return rows().stream()
                .map(row -> row.split(",", -1))
                .map(row -> row[0] + " " + row[1].charAt(9) + " " + row[7])
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"1, direct", "2, direct", "3, flink"})
    void randomCorrectionsGiveWhatReplayingThemGivesAndEveryLineIsCounted(int seed, String runner) throws IOException {
        Random random = new Random(seed);
        Map<Integer, Deal> standing = new LinkedHashMap<>();
        int lines = 0;
        for (int day = 1; day <= 3; day++) {
            List<String> rows = new ArrayList<>();
            for (int row = 0; row < 80; row++) {
                String flag = row < 10 ? "" : List.of("", "", "CANC", "AMND").get(random.nextInt(4));
                int id = flag.isEmpty() ? day * 100 + row : random.nextInt(1, day + 1) * 100 + random.nextInt(10);
                Deal deal = new Deal(
                        "I" + id % 3,
                        Instant.parse("2026-07-0" + id / 100 + "T10:00:00Z"),
                        BigDecimal.valueOf(random.nextInt(9_999), 2),
                        BigDecimal.valueOf(random.nextInt(1, 500)));
                rows.add(String.join(
                        " ",
                        deal.instrument(),
                        "" + id / 100,
                        deal.price().toString(),
                        "EUR",
                        deal.volume().toString(),
                        "T" + id,
                        flag,
                        "0"));
                standing.remove(id);
                if (!flag.equals("CANC")) {
                    standing.put(id, deal);
                }
            }
            file("day" + day + ".csv", rows);
            lines += rows.size() + 1;
        }

        BatchJob.Outcome outcome = dailyBars(new Runners(runner, List.of()), Studies.NONE);

        assertThat(rows()).isEqualTo(BruteForce.bars(List.copyOf(standing.values()), BERLIN, DAY));
        assertThat(outcome.lines())
                .isEqualTo(new LineCounts(lines, standing.size(), 3, lines - 3 - standing.size(), 0));
    }

    @Test
    void correctionsFindOnlyTheirOwnOriginals() throws IOException {
        BatchJob.Outcome outcome = dailyBars(
                // Ids that start again each day, and that two instruments share.
                "A 1 1 EUR 1 7  0",
                "A 2 10 EUR 1 7  0",
                "B 2 5 EUR 1 7  0",
                "A 2 100 EUR 1 8  0",
                "A 2   1 7 CANC 1",
                // A cancellation stamped with a later day, and one with no original.
                "C 1 3 EUR 1 9  0",
                "C 1 30 EUR 1 10  0",
                "C 2 3 EUR 1 9 CANC 1",
                "C 1 3 EUR 1 11 CANC 1",
                // Newest first: the amendment was published after the cancellation.
                "D 1 44 EUR 1 12 AMND 2",
                "D 1 4 EUR 1 12 CANC 1",
                "D 1 4 EUR 1 12  0",
                // With no original, on a day that was read and on one that was not.
                "E 1 6 EUR 1 13 AMND 1",
                "E 5 60 EUR 1 14 AMND 1");

        assertThat(notionals()).containsExactly("A 1 1", "A 2 100", "B 2 5", "C 1 30", "D 1 44", "E 1 6");
        assertThat(outcome.lines()).isEqualTo(new LineCounts(15, 6, 2, 7, 0));
        assertThat(outcome.remarks())
                .containsExactly(
                        "1 cancellation had no original", "1 correction to a day that was not read: E on 2026-07-05");
    }

    @Test
    void aCorrectionOfAnEarlierUnreadDayLeavesTodaysTradeWithItsId() throws IOException {
        BatchJob.Outcome outcome =
                dailyBars("A 2 1 EUR 1 7  0", "A 2 10 EUR 1 8  0", "A 1 5 EUR 1 7 CANC 1", "A 1 5 EUR 1 8 AMND 1");
        assertThat(notionals()).containsExactly("A 2 11");
        assertThat(outcome.remarks()).containsExactly("2 corrections to a day that was not read: A on 2026-07-01");
    }

    @Test
    void anIdThatCouldMeanSeveralDaysIsNotGuessed() {
        assertThatThrownBy(() ->
                        dailyBars("A 1 1 EUR 1 7  0", "A 2 1 EUR 1 7  0", "A 3 1 EUR 1 8  0", "A 3 1 EUR 1 7 CANC 1"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("other days share that id");
    }

    @Test
    void twoCurrenciesOnOneDayFail() {
        assertThatThrownBy(() -> dailyBars("A 1 1 EUR 1 1  0", "A 1 1 USD 1 2  0"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("EUR and USD on 2026-07-01", "keep:");
        assertThat(out.size()).isZero();
    }

    @Test
    void aChangeOfCurrencyBetweenDaysFailsOnlyWhatSpansThem() throws IOException {
        dailyBars("A 1 1 HRK 1 1  0", "A 2 2 EUR 1 2  0", "A 2 9 HRK 1 3  0", "A 2 9 HRK 1 3 CANC 1");
        assertThat(notionals()).containsExactly("A 1 1", "A 2 2");
        assertThatThrownBy(
                        () -> dailyBars(new Runners("direct", List.of()), Studies.parse(List.of("sma:2"), List.of())))
                .hasMessageContaining("EUR and HRK between 2026-07-01 and 2026-07-02");
    }
}
