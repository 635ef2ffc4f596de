package io.tapeline.server.internal;

import io.tapeline.schemas.internal.MarketKeys;
import io.tapeline.schemas.internal.MarketManifests;
import io.tapeline.schemas.market.Listing;
import io.tapeline.server.internal.cube.Contents;
import io.tapeline.server.internal.cube.Markets;
import io.tapeline.server.internal.cube.Table;
import io.tapeline.server.internal.cube.VersionTable;
import io.tapeline.store.Snapshot;
import io.tapeline.store.StoreException;
import io.tapeline.store.internal.StoreFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpStatus;

/** The query API over the market store. {@code openapi.yaml} describes it, and {@code OpenApiTest} holds it to that. */
final class ApiRoutes {
    private static final List<String> COMMON = List.of("fields", "format", "version");
    private static final List<String> GET = List.of("GET", "HEAD");
    private static final int USUAL_LIMIT = 100;
    private static final int MAX_LIMIT = 100_000;

    @FunctionalInterface
    private interface Answerer {
        Reply answer(ApiCall call) throws IOException;
    }

    record Endpoint(String pattern, List<String> methods, List<String> ownParameters, Answerer answerer) {
        List<String> parameters() {
            return Stream.concat(ownParameters.stream(), COMMON.stream()).toList();
        }
    }

    private final Stores stores;
    private final Path home;
    private final Markets markets = new Markets();

    ApiRoutes(Stores stores, Path home) {
        this.stores = stores;
        this.home = home;
    }

    List<Endpoint> endpoints() {
        return List.of(
                new Endpoint("/api/instruments", GET, List.of("q", "limit"), ApiRoutes::instruments),
                new Endpoint("/api/instruments/{id}/bars", GET, BarsEndpoint.PARAMETERS, BarsEndpoint::answer),
                new Endpoint(
                        "/api/vwap", List.of("GET", "HEAD", "POST"), VwapEndpoint.PARAMETERS, VwapEndpoint::answer),
                new Endpoint("/api/versions", GET, List.of("limit"), this::versions));
    }

    void addTo(Router router) {
        for (Endpoint endpoint : endpoints()) {
            List<String> known = endpoint.parameters();
            router.add(endpoint.pattern, endpoint.methods, call -> answer(new Parameters(call, known), endpoint));
        }
    }

    private Reply answer(Parameters parameters, Endpoint endpoint) throws IOException {
        try (Snapshot snapshot = pin(parameters.call())) {
            Reply reply;
            try {
                reply = endpoint.answerer.answer(new ApiCall(parameters, markets.open(snapshot)));
            } catch (Problem problem) {
                reply = problem.toReply();
            }
            return reply.withVersion(snapshot.version());
        }
    }

    private Snapshot pin(Call call) throws IOException {
        try {
            return stores.pin(MarketKeys.STORE, call);
        } catch (StoreException failure) {
            if (failure.kind() != StoreException.Kind.NOT_FOUND) {
                throw failure;
            }
            throw stores.folder(MarketKeys.STORE).served() == StoreFolder.NONE
                    ? new Problem(
                            HttpStatus.NOT_FOUND_404,
                            "nothing is published in " + home + " yet; run tapeline daily --input DIR with that --home")
                    : new Problem(HttpStatus.NOT_FOUND_404, String.valueOf(failure.getMessage()), "version");
        }
    }

    private static Reply instruments(ApiCall call) throws IOException {
        Contents contents = call.market().contents();
        List<Listing> found =
                contents.search(call.parameters().get("q", text -> text).orElse(""));
        Table table = Contents.tableOf(found.subList(0, Math.min(limit(call), found.size())));
        return call.fact("fetched", call.market().snapshot().created().toString())
                .fact("zone", contents.zone().getId())
                .fact("cutoffs", contents.cutoffs())
                .fact(
                        "minutesFrom",
                        contents.minutesFrom().map(LocalDate::toString).orElse(null))
                .fact("total", found.size())
                .reply("instruments", table.project(call.parameters().list("fields")))
                .withHeader("X-Total-Count", Integer.toString(found.size()));
    }

    private Reply versions(ApiCall call) throws IOException {
        // Withdrawn versions can be newer than the served one, so only a version that is asked for ends the list.
        long newest = call.parameters().get("version", Long::parseLong).orElse(Long.MAX_VALUE);
        Table table = VersionTable.list(stores.get(MarketKeys.STORE), new MarketManifests(home), newest, limit(call));
        return call.reply("versions", table.project(call.parameters().list("fields")));
    }

    private static int limit(ApiCall call) throws IOException {
        return call.parameters().number("limit", 1, MAX_LIMIT).orElse(USUAL_LIMIT);
    }
}
