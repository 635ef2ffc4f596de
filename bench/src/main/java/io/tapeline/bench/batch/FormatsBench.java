package io.tapeline.bench.batch;

import static java.util.Objects.requireNonNull;

import io.tapeline.bench.Program;
import io.tapeline.bench.Race;
import io.tapeline.bench.Timing;
import io.tapeline.formats.internal.InputFile;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.generate.Generator;
import io.tapeline.transforms.internal.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Races {@code vwap} over the same trades as CSV, Parquet and JSON lines, against DuckDB on each. */
@Command(name = "formats", description = "vwap from CSV, Parquet and JSON lines, against DuckDB.")
public final class FormatsBench implements Callable<Integer> {
    private static final String TYPES =
            "{isin: 'VARCHAR', time: 'TIMESTAMP', price: 'DECIMAL(9,2)', volume: 'INTEGER'}";

    /** DuckDB writes each with its defaults, and is told the column types when it reads them. */
    private enum Form {
        CSV("CSV", "csv", "csv", "read_csv(%s, header = true, auto_detect = false, columns = " + TYPES + ")"),
        PARQUET("Parquet", "parquet", "parquet", "read_parquet(%s)"),
        JSON_LINES("JSON lines", "json", "json-lines", "read_ndjson(%s, auto_detect = false, columns = " + TYPES + ")");

        private final String title;
        private final String extension;
        private final String layout;
        private final String reader;

        Form(String title, String extension, String layout, String reader) {
            this.title = title;
            this.extension = extension;
            this.layout = layout;
            this.reader = reader;
        }
    }

    @Option(names = "--data", description = "Where input is made and kept; it needs 14 GB. Default: ${DEFAULT-VALUE}.")
    private Path folder = Datasets.USUAL_FOLDER;

    @Option(names = "--days", description = "Default: ${DEFAULT-VALUE}.")
    private int days = 10;

    @Option(names = "--size", description = "Of the Euronext day that the trades come from. Default: ${DEFAULT-VALUE}.")
    private String size = "1GB";

    @Option(names = "--trade-share", description = "Of that day's lines. Default: ${DEFAULT-VALUE}.")
    private double tradeShare = 0.1;

    @Option(names = "--rounds", description = "Runs of each contender. Default: ${DEFAULT-VALUE}.")
    private int rounds = 3;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Datasets data = new Datasets(Files.createDirectories(folder), days, Generator.parseSize(size));
        Path originals = data.euronext(tradeShare);
        try (Scratch outputs = new Scratch()) {
            Map<String, Program> programs = new LinkedHashMap<>();
            Map<Form, Path> inputs = new EnumMap<>(Form.class);
            for (Form form : Form.values()) {
                Path input = data.folder(form.layout + "-" + tradeShare, made -> convert(originals, form, made));
                inputs.put(form, input);
                Path ours = outputs.folder().resolve(form + "-ours.csv");
                programs.put(
                        ours(form),
                        Program.tapeline("vwap", "--layout", form.layout, "--input", input, "--output", ours));
                programs.put(
                        theirs(form),
                        Program.java(
                                DuckDb.class, vwap(form, input, outputs.folder().resolve(form + ".csv"))));
            }
            Map<String, Timing> timings = Race.run(programs, rounds);
            requireAgreement(outputs.folder());
            print(timings, inputs);
        }
        return 0;
    }

    private static String ours(Form form) {
        return "Tapeline, " + form.title;
    }

    private static String theirs(Form form) {
        return "DuckDB, " + form.title;
    }

    private static void convert(Path days, Form form, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (InputFile day : InputFiles.match(List.of(days.toString()))) {
            String date = day.name().substring(0, "20100104".length());
            String copy = """
                    COPY (SELECT isin, strptime('%s', '%%Y%%m%%d')::DATE + clock AS time, price, volume
                        FROM read_csv(%s, delim = ';', quote = '', header = false, auto_detect = false, strict_mode = false,
                            columns = {kind: 'VARCHAR', isin: 'VARCHAR', clock: 'TIME', volume: 'INTEGER', price: 'DECIMAL(9,2)'})
                        WHERE kind = 'N')
                    TO %s
                    """.formatted(
                            date,
                            Queries.literal(Path.of(day.path())),
                            Queries.literal(folder.resolve(date + "." + form.extension)));
            // Not through DuckDb.main, which lets rows change their order.
            try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                    Statement statement = connection.createStatement()) {
                statement.execute(copy);
            } catch (SQLException e) {
                throw new IOException(e);
            }
        }
    }

    private static String vwap(Form form, Path input, Path output) {
        return """
                COPY (WITH sums AS (
                        SELECT isin, time::DATE AS day,
                            CASE WHEN time::TIME <= '09:00:00' THEN 9 WHEN time::TIME <= '12:00:00' THEN 12
                                WHEN time::TIME <= '17:00:00' THEN 17 ELSE 24 END AS slice,
                            sum(volume) AS volume, sum(price::DECIMAL(18,2) * volume) AS notional, count(*) AS count
                        FROM %s GROUP BY ALL)
                    SELECT isin AS instrument, day + to_hours(hour) AS time, sum(notional) / sum(volume) AS vwap,
                        sum(volume) AS volume, sum(notional) AS notional, sum(count) AS count
                    FROM sums JOIN (VALUES (9), (12), (17)) cutoffs(hour) ON slice <= hour
                    GROUP BY isin, day, hour ORDER BY 1, 2)
                TO %s (HEADER)
                """.formatted(form.reader.formatted(Queries.literal(input.resolve("*"))), Queries.literal(output));
    }

    private static void requireAgreement(Path outputs) throws IOException {
        Answers first = Answers.of(outputs.resolve(Form.CSV + "-ours.csv"));
        for (InputFile output : InputFiles.match(List.of(outputs.toString()))) {
            Answers other = Answers.of(Path.of(output.path()));
            if (!other.agreeWith(first)) {
                throw new IllegalStateException(
                        output.name() + " has " + other + ", but Tapeline gave " + first + " from CSV");
            }
        }
    }

    private static void print(Map<String, Timing> timings, Map<Form, Path> inputs) {
        double csv = requireNonNull(timings.get(ours(Form.CSV))).seconds();
        System.out.println(
                "| Input | Size | Tapeline | DuckDB | Time over CSV's | Time over DuckDB's |\n|---|---|---|---|---|---|");
        inputs.forEach((form, input) -> {
            Timing ours = requireNonNull(timings.get(ours(form)));
            Timing theirs = requireNonNull(timings.get(theirs(form)));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d MB | %s | %s | %.2f | %.2f |%n",
                    form.title,
                    FileUtils.sizeOfDirectory(input.toFile()) / 1_000_000,
                    ours,
                    theirs,
                    ours.seconds() / csv,
                    ours.seconds() / theirs.seconds());
        });
    }
}
