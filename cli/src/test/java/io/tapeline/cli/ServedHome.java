package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tapeline.store.internal.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Pattern;

/** An installation's {@code tapeline serve}, on the home in its working folder. */
final class ServedHome implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("http://127.0.0.1:\\d+(?=\\D)");

    final String url;
    private final Running server;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    ServedHome(Installation tapeline) throws IOException {
        server = tapeline.start("serve --port 0");
        server.awaitUntil(() -> ADDRESS.matcher(server.printed()).find());
        url = ADDRESS.matcher(server.printed())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    String get(String path) throws IOException, InterruptedException {
        HttpResponse<String> reply = http.send(
                HttpRequest.newBuilder(URI.create(url).resolve(path)).build(), HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return reply.body();
    }

    JsonNode json(String path) throws IOException, InterruptedException {
        return Json.parse(get(path));
    }

    @Override
    public void close() {
        server.close();
    }
}
