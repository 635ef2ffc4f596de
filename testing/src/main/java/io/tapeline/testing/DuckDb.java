package io.tapeline.testing;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** Another program's reading and writing of Parquet. A module that uses it brings the driver. */
public final class DuckDb {
    private DuckDb() {}

    /** Runs one statement in an empty database, and gives each row's values as text with commas between. */
    public static List<String> run(String sql) {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false");
            return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Writes a query's rows to a file, in the format that its name says unless the options do. */
    public static Path copy(String query, Path file, String... options) {
        run("COPY (" + query + ") TO '" + file + "'"
                + (options.length == 0 ? "" : " (" + String.join(", ", options) + ")"));
        return file;
    }

    private static List<String> rows(ResultSet results) throws SQLException {
        List<String> rows = new ArrayList<>();
        while (results.next()) {
            StringJoiner row = new StringJoiner(",");
            for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
                Object value = results.getObject(column);
                row.add(
                        value instanceof BigDecimal number
                                ? number.stripTrailingZeros().toPlainString()
                                : Objects.toString(value, ""));
            }
            rows.add(row.toString());
        }
        return rows;
    }
}
