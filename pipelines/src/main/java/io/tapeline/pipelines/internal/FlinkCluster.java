package io.tapeline.pipelines.internal;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.runners.flink.FlinkPipelineOptions;

/** The options of a job for a Flink cluster outside this process. */
final class FlinkCluster {
    /** The cluster has Flink and its logger. The chart's and the server's libraries are of no use to it. */
    private static final Pattern NOT_STAGED =
            Pattern.compile("org[./](apache[./]flink|slf4j|eclipse[./]jetty|webjars)");

    private static final Pattern ADDRESS = Pattern.compile("(?:https?://)?(.+):([1-5]?\\d{1,4}|6[0-5]\\d{3})/?");
    private static final int CONNECT_MILLIS = 5_000;

    private FlinkCluster() {}

    /** Whether {@code flink run} started this process, and so has chosen the cluster and the jar. */
    @SuppressWarnings("deprecation") // As long as Beam runs batch jobs on DataSet, its environment is the one to ask.
    static boolean launchedThisProcess() {
        return !org.apache.flink.api.java.ExecutionEnvironment.areExplicitEnvironmentsAllowed();
    }

    static void configure(FlinkPipelineOptions options, Scratch scratch) throws IOException {
        if (options.getFlinkMaster().equals("[auto]")) {
            return;
        }
        requireReachable(options.getFlinkMaster());
        if (options.getFlinkConfDir() == null) {
            options.setFlinkConfDir(System.getenv("FLINK_CONF_DIR"));
        }
        FlinkConfig.add(options, scratch, Map.of(), Map.of());
        if (options.getFilesToStage() == null) {
            options.setFilesToStage(
                    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                            .filter(entry -> !NOT_STAGED.matcher(entry).find() && Files.exists(Path.of(entry)))
                            .toList());
        }
    }

    /** Flink's client would keep trying for a minute, in silence. */
    private static void requireReachable(String master) throws IOException {
        Matcher address = ADDRESS.matcher(master);
        if (!address.matches()) {
            throw new BadOptionException("--flinkMaster must be host:port, not '" + master + "'");
        }
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(address.group(1), Integer.parseInt(address.group(2))), CONNECT_MILLIS);
        } catch (IOException e) {
            throw new IOException(
                    "no Flink cluster answers at " + master + " (" + Failures.describe(e)
                            + "); --flinkMaster is its REST address",
                    e);
        }
    }
}
