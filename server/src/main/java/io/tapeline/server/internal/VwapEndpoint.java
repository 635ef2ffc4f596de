package io.tapeline.server.internal;

import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.Period;
import io.tapeline.server.internal.cube.Contents;
import io.tapeline.server.internal.cube.Table;
import io.tapeline.server.internal.cube.Vwaps;
import io.tapeline.store.internal.Json;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** {@code /api/vwap}. */
final class VwapEndpoint {
    static final List<String> PARAMETERS = List.of("instrument", "date", "from", "to", "decimals");

    private static final int MAX_INSTRUMENTS = 1000;

    private VwapEndpoint() {}

    static Reply answer(ApiCall call) throws IOException {
        Parameters parameters = call.parameters();
        Contents contents = call.market().contents();
        List<String> instruments = parameters.list("instrument", contents::lists);
        if (instruments.isEmpty() || instruments.size() > MAX_INSTRUMENTS) {
            throw Problem.badParameter(
                    "instrument", "must name from 1 to " + MAX_INSTRUMENTS + " instruments, not " + instruments.size());
        }
        LocalDate date = parameters
                .get("date", Times::date)
                .orElseThrow(() -> Problem.badParameter("date", "is missing; give a day such as 2010-01-04"));
        Day day = Day.of(date, contents.zone());
        Optional<Long> from = parameters.get("from", text -> minuteOf(day, text));
        Optional<Long> to = parameters.get("to", text -> minuteOf(day, text));
        Period period = new Period(from.orElse(day.start()), to.orElse(day.end()));
        if (period.start() >= period.end()) {
            throw Problem.badParameter("to", "must be later than 'from'");
        }
        Vwaps vwaps = new Vwaps(call.market(), instruments.stream().distinct().toList(), day);
        Table table = from.isEmpty() && to.isEmpty()
                ? vwaps.atCutoffs(call.askedRounding())
                : vwaps.over(period, call.rounding());
        return call.fact("zone", contents.zone().getId())
                .fact("date", date.toString())
                .reply("vwaps", table.project(parameters.list("fields")));
    }

    private static long minuteOf(Day day, String text) {
        long time = Times.minute(text, day);
        if (time < day.start() || time > day.end()) {
            throw new IllegalArgumentException(Json.quote(text) + " is outside " + day.date() + " in " + day.zone());
        }
        return time;
    }
}
