package io.tapeline.server.internal;

import io.tapeline.store.internal.Home;
import io.tapeline.store.internal.Protocol;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.UnresolvedAddressException;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** A running server for one home. */
public final class StoreServer implements Closeable {
    public static final String LOOPBACK = "127.0.0.1";

    private static final int MAX_THREADS = 100;
    private static final int MAX_HEAD_BYTES = 32 << 10;

    /**
     * What to serve, where, and who may change it.
     *
     * @param port 0 takes a free one
     * @param adminToken without one, admin calls are off
     */
    public record Settings(Home home, String bind, int port, Optional<String> adminToken, FetchRoots fetchRoots) {
        /** Reads only, on a free loopback port. */
        public Settings(Home home) {
            this(home, LOOPBACK, 0, Optional.empty(), FetchRoots.NONE);
        }
    }

    private final Server jetty;
    private final Stores stores;
    private final URI url;

    private StoreServer(Server jetty, Stores stores, URI url) {
        this.jetty = jetty;
        this.stores = stores;
        this.url = url;
    }

    public static StoreServer start(Settings settings) throws IOException {
        if (settings.adminToken().isPresent()) {
            Protocol.checkToken(settings.adminToken().get());
        }
        Stores stores = new Stores(settings.home().path());
        Metrics metrics = new Metrics();
        Router router = new Router(metrics);
        new StoreRoutes(stores).addTo(router);
        new ApiRoutes(stores, settings.home().path()).addTo(router);
        PageRoutes.addTo(router);
        new StatusRoutes(stores, metrics).addTo(router);
        new AdminRoutes(settings.home(), settings.adminToken(), settings.fetchRoots()).addTo(router);

        Server jetty = new Server(new QueuedThreadPool(MAX_THREADS));
        jetty.setHandler(router);
        jetty.setErrorHandler((request, response, done) -> {
            int status = response.getStatus();
            Object reason = request.getAttribute(ErrorHandler.ERROR_MESSAGE);
            new Problem(status, Objects.toString(reason, HttpStatus.getMessage(status)))
                    .toReply()
                    .send(response, done);
            return true;
        });
        int port = listen(jetty, settings);
        LifeCycle.start(jetty);
        String host = settings.bind().matches("[^\\[].*:.*|:.*") ? "[" + settings.bind() + "]" : settings.bind();
        return new StoreServer(jetty, stores, URI.create("http://" + host + ":" + port));
    }

    private static int listen(Server jetty, Settings settings) throws IOException {
        if (settings.bind().isBlank()) {
            throw new IOException("the address to listen on is empty; give one such as " + LOOPBACK);
        }
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setRequestHeaderSize(MAX_HEAD_BYTES);
        // Jetty's checks guard servers that map paths to files. Here they would only refuse keys that hold / or %.
        http.setUriCompliance(UriCompliance.UNSAFE);
        ServerConnector connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
        connector.setHost(settings.bind());
        connector.setPort(settings.port());
        jetty.addConnector(connector);
        try {
            connector.open();
        } catch (IOException | UnresolvedAddressException e) {
            String reason =
                    Objects.toString(Objects.requireNonNullElse(e.getCause(), e).getMessage(), "unknown host");
            throw new IOException(
                    "cannot listen on " + settings.bind() + ":" + settings.port() + " (" + reason
                            + "); choose another --port or --bind",
                    e);
        }
        return connector.getLocalPort();
    }

    public URI url() {
        return url;
    }

    /** Waits until the server is closed. */
    public void join() throws InterruptedException {
        jetty.join();
    }

    @Override
    public void close() {
        try (stores) {
            LifeCycle.stop(jetty);
        }
    }
}
