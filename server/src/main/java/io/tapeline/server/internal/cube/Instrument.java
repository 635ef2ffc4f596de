package io.tapeline.server.internal.cube;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.indicators.internal.Splits;
import io.tapeline.store.internal.Json;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * An instrument's whole history.
 *
 * @param days in order of date
 * @param splits none if the prices are wanted as they were traded
 * @param joined whether the days were traded under several names
 */
record Instrument(String name, List<DayBar> days, Splits splits, boolean joined) {
    /** The place of the first day that is not before a date. */
    int firstFrom(LocalDate date) {
        int low = 0;
        int high = days.size();
        long wanted = date.toEpochDay();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (days.get(middle).epochDay() < wanted) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    Optional<DayBar> on(LocalDate date) {
        int place = firstFrom(date);
        return place < days.size() && days.get(place).date().equals(date)
                ? Optional.of(days.get(place))
                : Optional.empty();
    }

    /** Why its days cannot be one history. The batch commands have the trades' order, which bars have lost. */
    Optional<String> overlap() {
        for (int place = 1; joined && place < days.size(); place++) {
            DayBar one = days.get(place - 1);
            DayBar next = days.get(place);
            if (one.epochDay() == next.epochDay()) {
                return Optional.of(Json.quote(one.name()) + " and " + Json.quote(next.name())
                        + " are one instrument, and both traded on " + one.date()
                        + "; correct the date of the rename, or ask for adjust=none");
            }
        }
        return Optional.empty();
    }

    /** Why a calculation that spans days is refused, as it is by the batch commands. */
    Optional<String> changeOfCurrency() {
        if (!joined && !days.get(0).bars().hasCurrencies()) {
            return Optional.empty();
        }
        DayBar last = null;
        for (DayBar day : days) {
            String currency = day.bars().currency(day.row());
            if (currency.isEmpty()) {
                continue;
            }
            String before = last == null ? currency : last.bars().currency(last.row());
            if (last != null && !before.equals(currency)) {
                var both = new TreeSet<>(List.of(Cells.shown(before), Cells.shown(currency)));
                return Optional.of(Cells.shown(name) + " is traded in both " + String.join(" and ", both) + " between "
                        + last.date() + " and " + day.date() + ", and two currencies are never averaged");
            }
            last = day;
        }
        return Optional.empty();
    }
}
