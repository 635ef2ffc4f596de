package io.tapeline.bench.batch;

import io.tapeline.bench.Program;
import io.tapeline.bench.Race;
import io.tapeline.bench.Timing;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.generate.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Races {@code vwap}, {@code bars} and {@code averages} against their peers, as whole processes. */
@Command(name = "batch", description = "vwap, bars and averages against DuckDB and plain Beam.")
public final class BatchBench implements Callable<Integer> {
    private static final String TAPELINE = "Tapeline";

    enum Work {
        ONE_DAY,
        HISTORY,
        ALL_TRADES,
        CRLF,
        MIFID,
        BARS,
        WINDOWS,
        SCALING,
        START
    }

    @Parameters(paramLabel = "WORK", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Work> chosen = new ArrayList<>();

    @Option(names = "--data", description = "Where input is made and kept; it needs 45 GB. Default: ${DEFAULT-VALUE}.")
    private Path folder = Datasets.USUAL_FOLDER;

    @Option(names = "--days", description = "Default: ${DEFAULT-VALUE}.")
    private int days = 10;

    @Option(names = "--size", description = "Of a day. Default: ${DEFAULT-VALUE}.")
    private String size = "1GB";

    @Option(names = "--rounds", description = "Runs of each contender. Default: ${DEFAULT-VALUE}.")
    private int rounds = 3;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Datasets data = new Datasets(Files.createDirectories(folder), days, Generator.parseSize(size));
        System.out.println("| Work | Contender | Time, peak memory | Time over the first's |\n|---|---|---|---|");
        for (Work work : chosen.isEmpty() ? List.of(Work.values()) : chosen) {
            try (Scratch outputs = new Scratch()) {
                Heat heat = heat(work, data, new Heat(outputs.folder()));
                Map<String, Timing> timings = Race.run(heat.programs, rounds);
                if (work != Work.WINDOWS && work != Work.SCALING) {
                    heat.requireAgreement();
                }
                double first = timings.values().iterator().next().seconds();
                timings.forEach((name, timing) -> System.out.printf(
                        Locale.ROOT, "| %s | %s | %s | %.2f |%n", work, name, timing, timing.seconds() / first));
            }
        }
        return 0;
    }

    private static Heat heat(Work work, Datasets data, Heat heat) throws IOException {
        return switch (work) {
            case ONE_DAY -> {
                Path day = data.firstDayOf(0.1);
                yield vwap(heat, day)
                        .add(
                                "plain Beam",
                                out -> Program.java(PlainBeam.class, day.resolve("20100104.txt"), "2010-01-04", out));
            }
            case HISTORY -> vwap(heat, data.euronext(0.1));
            case ALL_TRADES -> vwap(heat, data.euronext(1));
            case CRLF -> vwap(heat, data.crlf());
            case MIFID -> {
                Path input = data.mifid();
                yield heat.add(
                                TAPELINE,
                                out -> Program.tapeline("vwap", "--layout", "mifid", "--input", input, "--output", out))
                        .duckDb("reading twice", out -> Queries.vwap(Queries.mifid(input, "NOT MATERIALIZED"), out))
                        .duckDb("reading once", out -> Queries.vwap(Queries.mifid(input, "MATERIALIZED"), out));
            }
            case BARS -> {
                Path input = data.euronext(0.1);
                heat.add(TAPELINE, out -> Program.tapeline("bars", "--bar", "1m", "--input", input, "--output", out));
                yield bothShapes(heat, input, Queries::minuteBars);
            }
            case START ->
                heat.add(TAPELINE, out -> Program.tapeline("vwap", "--input", Program.SAMPLES, "--output", out))
                        .add(
                                "with no class archive",
                                out -> Program.tapeline("vwap", "--input", Program.SAMPLES, "--output", out)
                                        .withoutClassArchive());
            case WINDOWS -> {
                Path day = data.firstDayOf(1);
                yield heat.add("15m window", out -> averages(day, "15m", out))
                        .add("200m window", out -> averages(day, "200m", out));
            }
            case SCALING -> {
                Path few = data.oneInstrument(2_000_000);
                Path many = data.oneInstrument(20_000_000);
                yield heat.add(
                                "2 million trades",
                                out -> averages(few, "200m", out).withHeap("1g"))
                        .add(
                                "20 million trades",
                                out -> averages(many, "200m", out).withHeap("1g"));
            }
        };
    }

    private static Program averages(Path input, String window, Path output) {
        return Program.tapeline("averages", "--window", window, "--input", input, "--output", output);
    }

    private static Heat vwap(Heat heat, Path input) {
        heat.add(TAPELINE, out -> Program.tapeline("vwap", "--input", input, "--output", out));
        return bothShapes(heat, input, Queries::vwap);
    }

    private static Heat bothShapes(Heat heat, Path input, BiFunction<String, Path, String> query) {
        return heat.duckDb("by columns", out -> query.apply(Queries.euronextByColumns(input), out))
                .duckDb("by lines", out -> query.apply(Queries.euronextByLines(input), out));
    }

    /** The contenders for one piece of work, each with a file for its answers. */
    private static final class Heat {
        final Map<String, Program> programs = new LinkedHashMap<>();
        private final Path folder;

        Heat(Path folder) {
            this.folder = folder;
        }

        Heat add(String name, Function<Path, Program> program) {
            programs.put(name, program.apply(output(name)));
            return this;
        }

        Heat duckDb(String shape, Function<Path, String> query) {
            return add("DuckDB, " + shape, out -> Program.java(DuckDb.class, query.apply(out)));
        }

        private Path output(String name) {
            return folder.resolve(name.replaceAll("\\W", "") + ".csv");
        }

        void requireAgreement() throws IOException {
            Answers ours = Answers.of(output(TAPELINE));
            for (String name : programs.keySet()) {
                Answers theirs = name.equals(TAPELINE) ? ours : Answers.of(output(name));
                if (!theirs.agreeWith(ours)) {
                    throw new IllegalStateException(name + " gave " + theirs + ", but Tapeline gave " + ours);
                }
            }
        }
    }
}
