package io.tapeline.pipelines.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.indicators.internal.Rounding;
import io.tapeline.indicators.internal.RunningVwap;
import io.tapeline.indicators.internal.SlidingMean;
import io.tapeline.indicators.internal.Studies;
import io.tapeline.pipelines.TestDays;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.calc.Results;
import io.tapeline.pipelines.internal.layout.Layouts;
import io.tapeline.pipelines.internal.output.Format;
import io.tapeline.testing.BruteForce;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The tuned path gives the same bytes on every runner, however its input is cut. */
class RunnersAgreeTest {
    private static final ZoneId PARIS = TestDays.PARIS;

    @TempDir
    Path folder;

    static Stream<Arguments> jobs() {
        Studies studies = Studies.parse(List.of("ema:3", "rsi:3", "bollinger:3:2"), List.of("sma:2", "vwma:4"));
        return Stream.of(
                Arguments.of(
                        Results.vwap(new RunningVwap(Cutoffs.At.USUAL, PARIS, Rounding.DEFAULT)),
                        Format.CSV,
                        List.of("--parallelism=3")),
                Arguments.of(
                        Results.bars(new BarSeries(Duration.ofHours(1), studies, PARIS, Rounding.DEFAULT)),
                        Format.AVRO,
                        List.of()),
                Arguments.of(
                        Results.averages(new SlidingMean(Duration.ofHours(2), null, PARIS, Rounding.DEFAULT)),
                        Format.JSONL,
                        List.of("--useDataStreamForBatch=true")));
    }

    @ParameterizedTest
    @MethodSource("jobs")
    void directAndFlinkGiveIdenticalBytes(Results<?, ?> results, Format format, List<String> flinkOptions)
            throws IOException {
        TestDays days = TestDays.write(folder, 3, 400);

        byte[] direct = run(results, format, new Runners("direct", List.of()), 1 << 20);

        assertThat(run(results, format, new Runners("flink", flinkOptions), 2_001))
                .hasSizeGreaterThan(1_000)
                .isEqualTo(direct);
        if (format == Format.CSV) {
            assertThat(new String(direct, UTF_8).lines().skip(1))
                    .isEqualTo(BruteForce.vwap(days.deals(), PARIS, Cutoffs.At.USUAL.times()));
        }
    }

    private byte[] run(Results<?, ?> results, Format format, Runners runners, long batchBytes) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Source source = new Source(List.of(folder.toString()), Layouts.load("euronext"), List.of());
        try (Scratch scratch = new Scratch()) {
            new BatchJob(source, new Rejects(RejectLimit.NONE, null), results, format, new Destination.ToStream(out))
                    .run(
                            source.scan().withBatchBytes(batchBytes),
                            runners.options(List.of(), scratch),
                            scratch,
                            new BatchJob.Watcher() {});
        }
        return out.toByteArray();
    }
}
