package io.tapeline.bench.api;

import io.tapeline.indicators.internal.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;

/** A question about one instrument, as a path and as SQL. The SQL's last row says how the API's answer must end. */
enum Workload {
    YEAR("A year of daily bars, two averages and their crossings") {
        @Override
        String path(String instrument) {
            return "/api/instruments/" + instrument + "/bars?cross=sma:20,sma:200&from=" + A_YEAR_BEFORE;
        }

        @Override
        String sql() {
            return """
                    select * from (
                      select *, sum(close) over (order by time rows 19 preceding) as short,
                                sum(close) over (order by time rows 199 preceding) as long
                      from days where instrument = ?)
                    where time >= '%s' order by time""".formatted(A_YEAR_BEFORE);
        }

        @Override
        String expected(ResultSet row) throws SQLException {
            return "\"sma_20\":" + Text.number(row.getBigDecimal("short").divide(BigDecimal.valueOf(20), TEN_DIGITS))
                    + ",\"sma_200\":"
                    + Text.number(row.getBigDecimal("long").divide(BigDecimal.valueOf(200), TEN_DIGITS)) + ",";
        }
    },
    INTERVAL("VWAP from 10:00 to 11:30") {
        @Override
        String path(String instrument) {
            return "/api/vwap?from=10:00&to=11:30&date=" + Published.LAST_DAY + "&instrument=" + instrument;
        }

        @Override
        String sql() {
            return """
                    select sum(notional) as notional, sum(volume) as volume from minutes
                    where instrument = ? and time >= '%1$sT10:00' and time < '%1$sT11:30'""".formatted(Published.LAST_DAY);
        }

        @Override
        String expected(ResultSet row) throws SQLException {
            return "\"vwap\":"
                    + Text.number(row.getBigDecimal("notional").divide(row.getBigDecimal("volume"), TEN_DIGITS)) + ",";
        }
    };

    private static final LocalDate A_YEAR_BEFORE = Published.LAST_DAY.minusYears(1);
    private static final MathContext TEN_DIGITS = new MathContext(10);

    final String title;

    Workload(String title) {
        this.title = title;
    }

    abstract String path(String instrument);

    abstract String sql();

    abstract String expected(ResultSet row) throws SQLException;
}
