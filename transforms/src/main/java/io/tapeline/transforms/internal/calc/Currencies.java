package io.tapeline.transforms.internal.calc;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.TradingDay;
import io.tapeline.schemas.RejectReason;
import java.util.NavigableMap;
import java.util.TreeMap;

/** An instrument's currency on each day that can still get records. Within the grace, that can be several days. */
public final class Currencies {
    /** The one key of a calculation that spans days. It is after every day, and so is never forgotten. */
    private static final long ALL_DAYS = Long.MAX_VALUE;

    private final boolean spansDays;
    private final NavigableMap<Long, String> byDay = new TreeMap<>();

    public Currencies(boolean spansDays) {
        this.spansDays = spansDays;
    }

    /** The first currency that is named holds. An empty one names none. */
    public void admit(String given, TradingDay day) throws Rejection {
        if (given.isEmpty()) {
            return;
        }
        String earlier = byDay.putIfAbsent(spansDays ? ALL_DAYS : day.start(), given);
        if (earlier != null && !earlier.equals(given)) {
            throw new Rejection(
                    RejectReason.BAD_PRICE,
                    "it is in " + Cells.shown(given) + " and earlier records are in " + Cells.shown(earlier)
                            + "; two currencies are never averaged");
        }
    }

    public void forgetBefore(TradingDay day) {
        while (!byDay.isEmpty() && byDay.firstKey() < day.start()) {
            byDay.pollFirstEntry();
        }
    }

    public void save(Packed.Writer out) {
        out.number(byDay.size());
        byDay.forEach((day, currency) -> {
            out.number(day);
            out.text(currency);
        });
    }

    public void restore(Packed.Reader in) {
        for (long left = in.number(); left > 0; left--) {
            byDay.put(in.number(), in.text());
        }
    }
}
