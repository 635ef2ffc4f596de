package io.tapeline.server.internal.cube;

import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Slice;
import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.market.CubeBar;
import io.tapeline.schemas.market.CubeDay;
import io.tapeline.server.internal.Problem;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** The stretch of an instrument's bars that a query has read: the days that it asks for, and then earlier ones. */
final class History {
    // Each limit holds for what is asked for, and once more for the warm-up.
    private static final int MAX_BARS = 50_000;
    private static final int MAX_DAYS_OF_MINUTES = 366;

    private final Market market;
    private final BarQuery query;
    private final List<CubeDay> days;
    private final Deque<Slice> slices = new ArrayDeque<>();

    // Places in the list of days.
    private final int firstReadable;
    private final int firstAsked;
    private final int end;
    private int firstRead;

    private int warmUpBars;

    History(Market market, BarQuery query) throws IOException {
        this.market = market;
        this.query = query;
        days = market.days(query.instrument());
        firstReadable = query.needsMinutes() ? firstDay(market.contents()::hasMinutes) : 0;
        OptionalLong from = query.from();
        OptionalLong to = query.to();
        end = to.isEmpty() ? days.size() : firstDay(dateOf(to.getAsLong() - 1)::isBefore);
        if (from.isPresent()) {
            LocalDate first = dateOf(from.getAsLong());
            firstAsked = firstDay(date -> !date.isBefore(first));
        } else {
            firstAsked = Math.max(0, Math.min(firstReadable, end - 1));
        }
        firstRead = firstAsked;
        readAskedDays();
    }

    private LocalDate dateOf(long time) {
        return Day.containing(time, query.series().zone()).date();
    }

    private int firstDay(Predicate<LocalDate> test) {
        int place = 0;
        while (place < days.size() && !test.test(days.get(place).getDate())) {
            place++;
        }
        return place;
    }

    private void readAskedDays() throws IOException {
        if (firstAsked < Math.min(firstReadable, end)) {
            String parameter = query.from().isPresent() ? "from" : query.to().isPresent() ? "to" : "bar";
            throw market.contents().minutesGone(days.get(firstAsked).getDate(), parameter, "ask for bar=1d");
        }
        if (query.needsMinutes() && end - firstAsked > MAX_DAYS_OF_MINUTES) {
            throw tooMuch(MAX_DAYS_OF_MINUTES + " trading days of bars shorter than a day");
        }
        for (int place = firstAsked; place < end; place++) {
            slices.addAll(read(days.get(place)));
            if (slices.size() > MAX_BARS) {
                throw tooMuch(MAX_BARS + " bars");
            }
        }
    }

    private static Problem tooMuch(String limit) {
        return Problem.badParameter(
                "from", "reaches over more than the limit of " + limit + "; ask for a shorter range or longer bars");
    }

    private List<Slice> read(CubeDay day) throws IOException {
        List<CubeBar> stored = query.needsMinutes()
                ? market.minutes(query.instrument(), day.getDate())
                        .orElseThrow(() -> market.lacks(MarketKeys.minutes(query.instrument(), day.getDate())))
                : List.of(day.getBar());
        return RollUp.slices(query.series(), query.series().market().day(day.getDate()), stored);
    }

    /** Reads earlier days until so many bars precede those asked for, or it can go no further. */
    void reachBack(long bars) throws IOException {
        while (warmUpBars < bars && canReachBack()) {
            List<Slice> day = read(days.get(--firstRead));
            for (int index = day.size() - 1; index >= 0; index--) {
                slices.addFirst(day.get(index));
            }
            warmUpBars += day.size();
        }
    }

    boolean canReachBack() {
        return !slices.isEmpty() && hasEarlierBars() && !isAtLimit();
    }

    boolean hasEarlierBars() {
        return firstRead > firstReadable;
    }

    private boolean isAtLimit() {
        return warmUpBars >= MAX_BARS || (query.needsMinutes() && firstAsked - firstRead >= MAX_DAYS_OF_MINUTES);
    }

    int warmUpBars() {
        return warmUpBars;
    }

    /** Whether nothing that the indicators depend on comes before what has been read. */
    boolean isWhole() {
        return slices.isEmpty() || firstRead <= (query.warmUp() == BarQuery.WarmUp.KEPT ? firstReadable : 0);
    }

    List<BarRow> bars() {
        return RollUp.rows(query.series(), slices);
    }

    /** From the lowest price to the highest, which daily bars tell even of days that have lost their minutes. */
    BigDecimal priceRange() {
        BigDecimal low = days.get(0).getBar().getLow();
        BigDecimal high = low;
        for (CubeDay day : days.subList(0, end)) {
            low = low.min(day.getBar().getLow());
            high = high.max(day.getBar().getHigh());
        }
        return high.subtract(low);
    }
}
