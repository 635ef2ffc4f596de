package io.tapeline.server.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** What a route answers. It holds no snapshot, so a slow client keeps no version mapped. */
record Reply(int status, Map<String, String> headers, Body body) {
    static final String JSON = "application/json";
    static final String TEXT = "text/plain; charset=utf-8";
    static final String VERSION_HEADER = "X-Store-Version";

    /** Is called exactly once, and must complete the callback. */
    @FunctionalInterface
    interface Body {
        void write(Response response, Callback done);
    }

    static Reply of(int status, String contentType, byte[] bytes) {
        return new Reply(
                status,
                Map.of("Content-Type", contentType),
                (response, done) -> response.write(true, ByteBuffer.wrap(bytes), done));
    }

    static Reply of(int status, String contentType, String text) {
        return of(status, contentType, text.getBytes(UTF_8));
    }

    static Reply json(String json) {
        return of(HttpStatus.OK_200, JSON, json + "\n");
    }

    static Reply text(String text) {
        return of(HttpStatus.OK_200, TEXT, text);
    }

    /** Bytes with an ETag made from them, or 304 if the client says that it has them. It must ask again each time. */
    static Reply tagged(Call call, String contentType, byte[] bytes) {
        String tag = '"' + UUID.nameUUIDFromBytes(bytes).toString() + '"';
        String held = call.header("If-None-Match").orElse("");
        Reply reply = held.contains(tag) || held.equals("*")
                ? new Reply(
                        HttpStatus.NOT_MODIFIED_304,
                        Map.of("Content-Length", Integer.toString(bytes.length)),
                        (response, done) -> done.succeeded())
                : of(HttpStatus.OK_200, contentType, bytes);
        return reply.withHeader("ETag", tag).withHeader("Cache-Control", "no-cache");
    }

    Reply withHeader(String name, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(name, value);
        return new Reply(status, more, body);
    }

    /** Says which version of the store answered. */
    Reply withVersion(long version) {
        return withHeader(VERSION_HEADER, Long.toString(version));
    }

    void send(Response response, Callback done) {
        response.setStatus(status);
        response.getHeaders().put("X-Content-Type-Options", "nosniff");
        headers.forEach(response.getHeaders()::put);
        body.write(response, done);
    }
}
