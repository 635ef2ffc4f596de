package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.daily.DayResult;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rule that all of a store's days are in one zone. */
final class Zones {
    private Zones() {}

    static void requireOne(Stream<DayResult> days, String advice) {
        Map<String, List<LocalDate>> zones = new TreeMap<>();
        days.filter(day -> day.trades() > 0)
                .forEach(day -> zones.computeIfAbsent(day.zone(), first -> new ArrayList<>())
                        .add(day.date()));
        if (zones.size() > 1) {
            throw new BadInputException("a store has one zone, but its days would be in "
                    + zones.entrySet().stream()
                            .map(zone -> zone.getKey() + " (" + Dates.brief(zone.getValue()) + ")")
                            .collect(Collectors.joining(" and "))
                    + "; " + advice);
        }
    }
}
