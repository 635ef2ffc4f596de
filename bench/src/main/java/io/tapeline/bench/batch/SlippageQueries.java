package io.tapeline.bench.batch;

import java.nio.file.Path;

/**
 * DuckDB's ways to the columns of {@code slippage}. Each sums the trades between cuts, keeps running totals, and looks up an
 * order's two ends in them. Joining each order to its trades by a range is many times slower than either.
 */
enum SlippageQueries {
    /** It makes use of the day's times being whole seconds. */
    BY_SECOND("summing each second", """
            SELECT isin, clock, sum(volume) AS volume, sum(price::DECIMAL(18,2) * volume) AS notional, arg_max(price, place) AS last
            FROM trades GROUP BY ALL
            """),
    BY_CUT("summing between the orders' ends", """
            SELECT t.isin, c.clock, sum(volume) AS volume, sum(price::DECIMAL(18,2) * volume) AS notional,
              arg_max(price, (epoch(t.clock)::BIGINT << 32) + place) AS last
            FROM trades t ASOF JOIN (
              SELECT instrument, start::TIME AS clock FROM orders
              UNION SELECT instrument, "end"::TIME + INTERVAL 1 MICROSECOND FROM orders
              UNION SELECT instrument, TIME '00:00:00' FROM orders) c ON t.isin = c.instrument AND t.clock >= c.clock
            GROUP BY ALL
            """);

    private static final String QUERY = """
            SET preserve_insertion_order = true;
            COPY (
            WITH orders AS MATERIALIZED (
              SELECT "order", instrument, side, time::DATE AS date, min(time) AS start, max(time) AS "end", sum(quantity) AS quantity,
                sum(price::DECIMAL(18,2) * quantity) / sum(quantity) AS average_price, CASE side WHEN 'buy' THEN 1e4 ELSE -1e4 END AS unit
              FROM read_csv($fills, header = true, auto_detect = false, columns = {time: 'TIMESTAMP', "order": 'VARCHAR',
                instrument: 'VARCHAR', side: 'VARCHAR', price: 'DECIMAL(9,2)', quantity: 'INTEGER'})
              GROUP BY ALL),
            trades AS MATERIALIZED (
              SELECT isin, clock, volume, price, ordinality AS place
              FROM read_csv($day, delim = ';', quote = '', header = false, auto_detect = false,
                columns = {kind: 'VARCHAR', isin: 'VARCHAR', clock: 'TIME', volume: 'INTEGER', price: 'DECIMAL(9,2)'}) WITH ORDINALITY
              WHERE isin IN (SELECT instrument FROM orders)),
            sums AS MATERIALIZED ($sums),
            running AS MATERIALIZED (
              SELECT isin, clock, last, sum(volume) OVER so_far AS volume, sum(notional) OVER so_far AS notional
              FROM sums WINDOW so_far AS (PARTITION BY isin ORDER BY clock ROWS UNBOUNDED PRECEDING)),
            days AS (SELECT isin, sum(notional) / sum(volume) AS day_vwap, arg_max(last, clock) AS close FROM sums GROUP BY ALL),
            opens AS (SELECT isin, arg_min(price, (epoch(clock)::BIGINT << 32) + place) AS open FROM trades GROUP BY ALL),
            measured AS (
              SELECT o.*, e.volume - coalesce(s.volume, 0) AS interval_volume,
                (e.notional - coalesce(s.notional, 0)) / interval_volume AS interval_vwap, day_vwap, close, coalesce(s.last, open) AS arrival
              FROM orders o
              ASOF LEFT JOIN running s ON o.instrument = s.isin AND o.start::TIME > s.clock
              ASOF LEFT JOIN running e ON o.instrument = e.isin AND o."end"::TIME >= e.clock
              LEFT JOIN days d ON o.instrument = d.isin LEFT JOIN opens p ON o.instrument = p.isin)
            SELECT * EXCLUDE (unit), quantity / interval_volume AS participation,
              unit * (average_price - interval_vwap) / abs(interval_vwap) AS interval_bps,
              unit * (average_price - day_vwap) / abs(day_vwap) AS day_bps,
              unit * (average_price - arrival) / abs(arrival) AS arrival_bps,
              unit * (average_price - close) / abs(close) AS close_bps
            FROM measured ORDER BY instrument, start, "order") TO $output (HEADER)
            """;

    private final String title;
    private final String sums;

    SlippageQueries(String title, String sums) {
        this.title = title;
        this.sums = sums;
    }

    String sql(Path day, Path fills, Path output) {
        return QUERY.replace("$sums", sums)
                .replace("$day", Queries.literal(day.resolve("20100104.txt")))
                .replace("$fills", Queries.literal(fills))
                .replace("$output", Queries.literal(output));
    }

    @Override
    public String toString() {
        return title;
    }
}
