package io.tapeline.testing;

import static java.util.Objects.requireNonNullElse;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** SeaweedFS on loopback. The AWS SDK of this process is pointed at it, with keys of its own, and at nothing else. */
public final class S3Server implements Closeable {
    private static final String KEY = "tapeline-test";
    private static final String SECRET = "tapeline-test-secret";
    private static final List<String> SERVICES = List.of("s3", "master", "volume", "filer");

    private final Process process;

    /** Returns once it is launched, and not yet ready. Skips the calling test if {@code weed} is not on the PATH. */
    public S3Server(Path folder) throws IOException {
        Files.writeString(folder.resolve("s3.json"), """
                {"identities": [{"name": "test", "actions": ["Admin"],
                    "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
                """.formatted(KEY, SECRET));
        List<String> command = new ArrayList<>(List.of(
                weed(),
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=32",
                "-volume.minFreeSpace=0",
                "-filer.localSocket=filer.sock",
                "-s3",
                "-s3.config=s3.json",
                "-s3.localSocket=s3.sock",
                "-s3.port.iceberg=0"));
        List<Integer> ports = freePorts(2 * SERVICES.size());
        for (int index = 0; index < SERVICES.size(); index++) {
            command.add("-" + SERVICES.get(index) + ".port=" + ports.get(2 * index));
            command.add("-" + SERVICES.get(index) + ".port.grpc=" + ports.get(2 * index + 1));
        }
        Map.of(
                        "aws.endpointUrlS3",
                        "http://127.0.0.1:" + ports.get(0),
                        "aws.accessKeyId",
                        KEY,
                        "aws.secretAccessKey",
                        SECRET,
                        "aws.disableEc2Metadata",
                        "true",
                        "aws.configFile",
                        folder.resolve("none").toString(),
                        "aws.sharedCredentialsFile",
                        folder.resolve("none").toString())
                .forEach(System::setProperty);
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private static String weed() {
        Optional<Path> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(requireNonNullElse(System.getenv("PATH"), ""))
                .map(folder -> Path.of(folder, "weed"))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty() && Boolean.parseBoolean(System.getenv("TAPELINE_REQUIRE_S3"))) {
            throw new IllegalStateException("SeaweedFS's weed is not on the PATH");
        }
        return found.map(Path::toString).orElseGet(() -> abort("SeaweedFS's weed is not on the PATH"));
    }

    /** All are held at once, so that they differ. */
    private static List<Integer> freePorts(int count) throws IOException {
        if (count == 0) {
            return new ArrayList<>();
        }
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            List<Integer> ports = freePorts(count - 1);
            ports.add(socket.getLocalPort());
            return ports;
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
