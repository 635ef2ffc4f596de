package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.internal.Market;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.Row;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.VwapRow;
import java.math.BigDecimal;
import java.util.Map;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** The rows that an idle clock sent and that a record could still change, so that each change gets a new revision. */
final class SentRows {
    private final NavigableMap<Long, Sent> byTime = new TreeMap<>();

    private final Market market;

    SentRows(Market market) {
        this.market = market;
    }

    /** It is not certain if a run that crashed may have sent it. */
    private record Sent(String values, long revision, boolean certain) {}

    /** Takes rows that are to be sent. */
    interface Outlet<R> {
        void send(R row, long revision);
    }

    /** Sends a row that can no longer change, unless it has gone out as it is. */
    <R extends Row> void sendFinal(R row, Outlet<R> outlet) {
        if (byTime.isEmpty()) {
            outlet.send(row, 0);
        } else {
            sendEarly(row, outlet);
            byTime.headMap(placeOf(row), true).clear();
        }
    }

    /** Sends a row that may still change, unless it has gone out as it is. */
    <R extends Row> void sendEarly(R row, Outlet<R> outlet) {
        Sent now = compared(row);
        if (!now.certain) {
            byTime.put(placeOf(row), new Sent(now.values, now.revision, true));
            outlet.send(row, now.revision);
        }
    }

    /** Reserves a revision for a row that may have been sent. */
    void suspect(Row row) {
        byTime.put(placeOf(row), compared(row));
    }

    /** The close's VWAP comes after the day's others whatever its time, and before the next day's. */
    private long placeOf(Row row) {
        return row instanceof VwapRow vwap && vwap.atClose()
                ? market.day(vwap.date()).end() - 1
                : row.time();
    }

    private Sent compared(Row row) {
        StringJoiner cells = new StringJoiner(",");
        row.values().forEach(cell -> cells.add(cell instanceof BigDecimal n ? Text.number(n) : String.valueOf(cell)));
        String values = cells.toString();
        Sent before = byTime.get(placeOf(row));
        if (before == null) {
            return new Sent(shared(values, placeOf(row)), 0, false);
        }
        return before.values.equals(values)
                ? before
                : new Sent(shared(values, placeOf(row)), before.revision + 1, false);
    }

    /** A quiet instrument's rows are mostly alike, and then hold one string between them. */
    private String shared(String values, long time) {
        Map.Entry<Long, Sent> previous = byTime.lowerEntry(time);
        return previous != null && previous.getValue().values.equals(values) ? previous.getValue().values : values;
    }

    void save(Packed.Writer out) {
        out.number(byTime.size());
        long time = 0;
        String values = "";
        for (Map.Entry<Long, Sent> entry : byTime.entrySet()) {
            Sent sent = entry.getValue();
            out.number(entry.getKey() - time);
            out.text(sent.values.equals(values) ? "" : sent.values);
            out.number(sent.revision);
            out.flag(sent.certain);
            time = entry.getKey();
            values = sent.values;
        }
    }

    void restore(Packed.Reader in) {
        long time = 0;
        String values = "";
        for (long left = in.number(); left > 0; left--) {
            time += in.number();
            String changed = in.text();
            values = changed.isEmpty() ? values : changed;
            byTime.put(time, new Sent(values, in.number(), in.flag()));
        }
    }
}
