package io.tapeline.bench.batch;

import java.nio.file.Path;

/**
 * DuckDB's ways to the columns of {@code slippage}. Each sums the trades between cuts, keeps running totals, and looks up an
 * order's two ends in them. In its favour, its arrival and close are any trade of the right second: numbering the lines, so as
 * to follow the file's order as Tapeline does, makes it many times slower.
 */
enum SlippageQueries {
    BY_MINUTE("summing by the minute where no order starts or ends", """
            (SELECT t.*, CASE WHEN c.isin IS NULL THEN make_time(hour(t.clock), minute(t.clock), 0) ELSE t.clock END AS slice
             FROM trades t LEFT JOIN (SELECT DISTINCT isin, 60 * hour(clock) + minute(clock) AS minute FROM cuts) c
               ON t.isin = c.isin AND 60 * hour(t.clock) + minute(t.clock) = c.minute)
            """),
    BY_CUT("summing between the orders' ends", """
            (SELECT t.*, coalesce(c.clock, TIME '00:00:00') AS slice
             FROM trades t ASOF LEFT JOIN cuts c ON t.isin = c.isin AND t.clock >= c.clock)
            """);

    /** Left alone, the planner takes the files for small, and joins by nested loops or hashes the trades. */
    private static final String QUERY = """
            SET asof_loop_join_threshold = 0;
            SET disabled_optimizers = 'join_order,build_side_probe_side';
            COPY (
            WITH orders AS MATERIALIZED (
              SELECT "order", instrument, side, time::DATE AS date, min(time) AS start, max(time) AS "end", sum(quantity) AS quantity,
                sum(price::DECIMAL(18,2) * quantity) / sum(quantity) AS average_price, CASE side WHEN 'buy' THEN 1e4 ELSE -1e4 END AS unit
              FROM read_csv($fills, header = true, auto_detect = false, columns = {time: 'TIMESTAMP', "order": 'VARCHAR',
                instrument: 'VARCHAR', side: 'VARCHAR', price: 'DECIMAL(9,2)', quantity: 'INTEGER'})
              GROUP BY "order", instrument, side, date),
            cuts AS (
              SELECT instrument AS isin, start::TIME AS clock FROM orders
              UNION SELECT instrument, "end"::TIME + INTERVAL 1 MICROSECOND FROM orders),
            trades AS ($trades),
            sums AS MATERIALIZED (
              SELECT isin, slice, sum(volume) AS volume, sum(price::DECIMAL(18,2) * volume) AS notional,
                arg_min(price, clock) AS first, arg_max(price, clock) AS last
              FROM $sliced GROUP BY ALL),
            running AS MATERIALIZED (
              SELECT isin, slice, last, sum(volume) OVER so_far AS volume, sum(notional) OVER so_far AS notional
              FROM sums WINDOW so_far AS (PARTITION BY isin ORDER BY slice ROWS UNBOUNDED PRECEDING)),
            days AS (
              SELECT isin, sum(notional) / sum(volume) AS day_vwap, arg_min(first, slice) AS open, arg_max(last, slice) AS close
              FROM sums GROUP BY ALL),
            measured AS (
              SELECT o.*, e.volume - coalesce(s.volume, 0) AS interval_volume,
                (e.notional - coalesce(s.notional, 0)) / interval_volume AS interval_vwap, day_vwap, close, coalesce(s.last, open) AS arrival
              FROM orders o
              ASOF LEFT JOIN running s ON o.instrument = s.isin AND o.start::TIME > s.slice
              ASOF LEFT JOIN running e ON o.instrument = e.isin AND o."end"::TIME >= e.slice
              LEFT JOIN days d ON o.instrument = d.isin)
            SELECT * EXCLUDE (unit), quantity / interval_volume AS participation,
              unit * (average_price - interval_vwap) / abs(interval_vwap) AS interval_bps,
              unit * (average_price - day_vwap) / abs(day_vwap) AS day_bps,
              unit * (average_price - arrival) / abs(arrival) AS arrival_bps,
              unit * (average_price - close) / abs(close) AS close_bps
            FROM measured ORDER BY instrument, start, "order") TO $output (HEADER)
            """;

    private final String title;
    private final String sliced;

    SlippageQueries(String title, String sliced) {
        this.title = title;
        this.sliced = sliced;
    }

    String sql(Path day, Path fills, Path output) {
        return QUERY.replace("$sliced", sliced)
                .replace("$trades", Queries.euronextByColumns(day))
                .replace("$fills", Queries.literal(fills))
                .replace("$output", Queries.literal(output));
    }

    @Override
    public String toString() {
        return title;
    }
}
