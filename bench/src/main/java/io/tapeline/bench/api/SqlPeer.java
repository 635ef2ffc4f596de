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
    private static final int QUERIES = 500;

    private final Connection duck = DriverManager.getConnection("jdbc:duckdb:");
    private final List<String> instruments = new ArrayList<>();

    SqlPeer(Published market) throws SQLException {
        load("days", market.dailyBars());
        load("minutes", market.minuteBars());
        try (Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery("select distinct instrument from days order by 1")) {
            while (rows.next()) {
                instruments.add(rows.getString(1));
            }
        }
    }

    private void load(String table, Path csv) throws SQLException {
        try (PreparedStatement create = duck.prepareStatement("create table " + table + " as select instrument, time,"
                + " columns('^(open|high|low|close|volume|notional)$')::decimal(18, 4)"
                + " from read_csv(?, all_varchar = true)")) {
            create.setString(1, csv.toString());
            create.execute();
        }
    }

    /** One for each instrument, with DuckDB's answer. */
    List<Load.Question> questions(Workload workload) throws SQLException {
        List<Load.Question> questions = new ArrayList<>();
        try (PreparedStatement query = duck.prepareStatement(workload.sql())) {
            for (String instrument : instruments) {
                query.setString(1, instrument);
                String expected = "no row";
                try (ResultSet rows = query.executeQuery()) {
                    while (rows.next()) {
                        expected = workload.expected(rows);
                    }
                }
                questions.add(new Load.Question(workload.path(instrument), expected));
            }
        }
        return questions;
    }

    /** The nanoseconds of each of many prepared queries, one after another, after as many to warm up. */
    long[] time(Workload workload) throws SQLException {
        long[] nanos = new long[QUERIES];
        try (PreparedStatement query = duck.prepareStatement(workload.sql())) {
            for (int turn = 0; turn < 2 * QUERIES; turn++) {
                long start = System.nanoTime();
                query.setString(1, instruments.get(turn % instruments.size()));
                try (ResultSet rows = query.executeQuery()) {
                    while (rows.next()) {
                        rows.getBigDecimal("volume");
                    }
                }
                nanos[turn % QUERIES] = System.nanoTime() - start;
            }
        }
        return nanos;
    }

    @Override
    public void close() throws SQLException {
        duck.close();
    }
}
