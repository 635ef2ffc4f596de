package io.tapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tapeline.store.internal.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The distribution's {@code tapeline serve}, and its other commands, run in a folder that holds their home. */
final class ServedHome implements AutoCloseable {
    private static final Path LAUNCHER =
            Path.of(System.getProperty("tapeline.root"), "cli/target/dist/tapeline/bin/tapeline");

    final String url;
    private final Path folder;
    private final Process server;
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    ServedHome(Path folder) throws IOException {
        this.folder = folder;
        server = start("serve --port 0");
        String greeting = String.valueOf(server.inputReader(UTF_8).readLine());
        Matcher address = Pattern.compile("http://[\\d.:]+").matcher(greeting);
        assertThat(address.find()).as(greeting).isTrue();
        url = address.group();
    }

    private Process start(String line) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(LAUNCHER.toString());
        builder.command().addAll(List.of(line.split(" ", -1)));
        builder.environment().put("TAPELINE_CLASS_ARCHIVE", "off");
        builder.environment().put("TAPELINE_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        return builder.directory(folder.toFile()).redirectErrorStream(true).start();
    }

    void run(String line) throws IOException, InterruptedException {
        Process process = start(line);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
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
        server.destroy();
        server.onExit().join();
    }
}
