package io.tapeline.server.internal;

import io.tapeline.indicators.internal.Rounding;
import io.tapeline.server.internal.cube.Market;
import io.tapeline.server.internal.cube.Table;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One call of the query API, on the one version that answers it. It gathers the facts that head a JSON reply. */
final class ApiCall {
    private final Parameters parameters;
    private final Market market;
    private final TableFormat format;
    private final Map<String, @Nullable Object> facts = new LinkedHashMap<>();

    ApiCall(Parameters parameters, Market market) throws IOException {
        this.parameters = parameters;
        this.market = market;
        format =
                parameters.choice("format", TableFormat.class).orElseGet(() -> TableFormat.accepted(parameters.call()));
        facts.put("version", market.snapshot().version());
    }

    Parameters parameters() {
        return parameters;
    }

    Market market() {
        return market;
    }

    /** That of {@code decimals}, or else the one that the version was published with. */
    Rounding rounding() throws IOException {
        return askedRounding().orElseGet(market.contents()::rounding);
    }

    Optional<Rounding> askedRounding() throws IOException {
        return parameters.number("decimals", 0, Rounding.MAX_DECIMALS).map(Rounding::toDecimals);
    }

    ApiCall fact(String name, @Nullable Object value) {
        facts.put(name, value);
        return this;
    }

    Reply reply(String name, Table table) throws IOException {
        return format.reply(parameters.call(), facts, name, table);
    }
}
