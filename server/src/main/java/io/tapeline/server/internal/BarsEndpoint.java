package io.tapeline.server.internal;

import io.tapeline.indicators.internal.BarSeries;
import io.tapeline.indicators.internal.BarSize;
import io.tapeline.indicators.internal.Spans;
import io.tapeline.indicators.internal.Studies;
import io.tapeline.indicators.internal.TradeFilter;
import io.tapeline.server.internal.cube.BarAnswer;
import io.tapeline.server.internal.cube.BarQuery;
import io.tapeline.server.internal.cube.BarQuery.WarmUp;
import io.tapeline.store.internal.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** {@code /api/instruments/{id}/bars}. */
final class BarsEndpoint {
    static final List<String> PARAMETERS = List.of("from", "to", "bar", "indicator", "cross", "warmup", "decimals");

    private static final int MAX_INDICATORS = 12;
    private static final Duration DAY = Duration.ofDays(1);

    private BarsEndpoint() {}

    static Reply answer(ApiCall call) throws IOException {
        BarQuery query = query(call);
        BarAnswer answer = BarAnswer.of(call.market(), query, call.parameters().list("fields"));
        Reply reply = call.fact("instrument", query.instrument())
                .fact("zone", query.series().zone().getId())
                .fact("bar", query.series().size().toString())
                .fact("warmup", query.warmUp().name().toLowerCase(Locale.ROOT))
                .fact("withheld", answer.withheld())
                .reply("bars", answer.table());
        return answer.withheld().isEmpty()
                ? reply
                : reply.withHeader(
                        "X-Withheld",
                        answer.withheld().stream()
                                .map(BarAnswer.Withheld::column)
                                .collect(Collectors.joining(",")));
    }

    private static BarQuery query(ApiCall call) throws IOException {
        Parameters parameters = call.parameters();
        ZoneId zone = call.market().contents().zone();
        OptionalLong from = parameters
                .get("from", text -> OptionalLong.of(Times.start(text, zone)))
                .orElse(OptionalLong.empty());
        OptionalLong to = parameters
                .get("to", text -> OptionalLong.of(Times.end(text, zone)))
                .orElse(OptionalLong.empty());
        if (from.orElse(Long.MIN_VALUE) >= to.orElse(Long.MAX_VALUE)) {
            throw Problem.badParameter("to", "must be later than 'from'");
        }
        Duration size = parameters.get("bar", BarsEndpoint::size).orElse(DAY);
        return new BarQuery(
                parameters.call().path("id"),
                new BarSeries(BarSize.of(size), studies(parameters), TradeFilter.all(zone), call.rounding()),
                from,
                to,
                parameters.choice("warmup", WarmUp.class).orElse(WarmUp.ALL));
    }

    private static Duration size(String text) {
        Duration size = Spans.parse(text);
        if (size.isZero() || size.compareTo(DAY) > 0 || !size.equals(Duration.ofMinutes(size.toMinutes()))) {
            throw new IllegalArgumentException(Json.quote(text) + " is not a whole number of minutes from 1m to 1d");
        }
        return size;
    }

    private static Studies studies(Parameters parameters) throws IOException {
        List<String> indicators = parameters.list("indicator");
        List<String> cross = parameters.list("cross");
        // The crossing is read alone first, so that a mistake is laid at the right parameter.
        Parameters.check("cross", () -> Studies.parse(List.of(), cross));
        Studies studies = Parameters.check("indicator", () -> Studies.parse(indicators, cross));
        if (studies.indicators().size() > MAX_INDICATORS) {
            throw Problem.badParameter("indicator", "names more than the limit of " + MAX_INDICATORS + " indicators");
        }
        return studies;
    }
}
