package io.tapeline.bench.api;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** DuckDB in this process, with the batch job's bars in memory. It pays for no HTTP and no JSON. */
final class SqlPeer implements AutoCloseable {
    private static final int DATES = 30;

    private final Connection duck = DriverManager.getConnection("jdbc:duckdb:");
    private final List<String> instruments;
    private final List<String> dates;

    /** Questions with DuckDB's answers, and the nanoseconds that it took over each of the later half. */
    record Answers(List<Load.Question> questions, List<Long> nanos) {}

    SqlPeer(Published market) throws SQLException {
        load("days", market.dailyBars());
        load("minutes", market.minuteBars());
        instruments = column("select instrument from days group by instrument order by hash(instrument)");
        dates = column("select distinct day::varchar from days order by 1 desc limit " + DATES);
    }

    private void load(String table, Path csv) throws SQLException {
        try (PreparedStatement create = duck.prepareStatement("create table " + table + " as select instrument, time,"
                + " time[:10]::date as day, columns('^(open|high|low|close|volume|notional)$')::decimal(18, 4)"
                + " from read_csv(?, all_varchar = true)")) {
            create.setString(1, csv.toString());
            create.execute();
        }
    }

    private List<String> column(String sql) throws SQLException {
        List<String> cells = new ArrayList<>();
        try (Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                cells.add(rows.getString(1));
            }
        }
        return cells;
    }

    /** One prepared query for each instrument or date, one after another. The first half warms it up. */
    Answers answer(Workload workload) throws SQLException {
        List<Load.Question> questions = new ArrayList<>();
        List<Long> nanos = new ArrayList<>();
        try (PreparedStatement query = duck.prepareStatement(workload.sql)) {
            for (String parameter : workload.isAcrossTheMarket() ? dates : instruments) {
                long start = System.nanoTime();
                query.setString(1, parameter);
                String expected = "no row";
                try (ResultSet rows = query.executeQuery()) {
                    // Its rows are all in memory by now. Reading them out is not counted against it.
                    nanos.add(System.nanoTime() - start);
                    while (rows.next()) {
                        expected = workload.expected(rows);
                    }
                }
                questions.add(new Load.Question(workload.path(parameter), expected));
            }
        }
        return new Answers(questions, nanos.subList(nanos.size() / 2, nanos.size()));
    }

    @Override
    public void close() throws SQLException {
        duck.close();
    }
}
