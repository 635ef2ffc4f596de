package io.tapeline.bench.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.bench.Program;
import io.tapeline.pipelines.internal.Scratch;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Latency of the query API in a {@code tapeline serve} process. Every answer is checked against DuckDB's. */
@Command(name = "api", description = "Query latency at a fixed rate: from a cold start, at rest and during swaps.")
public final class ApiBench implements Callable<Integer> {
    private static final int COLD_SECONDS = 5;
    private static final int SECONDS = 10;

    @Option(names = "--rate", description = "Requests a second. Default: ${DEFAULT-VALUE}.")
    private int rate = 50;

    @Option(names = "--years", description = "The length of the history, from 2 up. Default: ${DEFAULT-VALUE}.")
    private int years = 2;

    @Option(names = "--data", paramLabel = "DIR", description = "Keep the data here, for later runs.")
    private @Nullable Path data;

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException, SQLException {
        try (Scratch scratch = new Scratch()) {
            Published market = Published.in(
                    Objects.requireNonNullElse(data, scratch.folder()).resolve(years + "y"), years);
            System.out.println("| Query | Phase | p50 | p99 | Longest |\n|---|---|---|---|---|");
            try (SqlPeer peer = new SqlPeer(market)) {
                for (Workload workload : Workload.values()) {
                    measure(market, workload, peer);
                    print(workload, "DuckDB, in process, one at a time", peer.time(workload));
                }
            }
        }
        return 0;
    }

    private void measure(Published market, Workload workload, SqlPeer peer)
            throws IOException, InterruptedException, ExecutionException, SQLException {
        var questions = peer.questions(workload);
        Process server = Program.tapeline(
                        "serve", "--port=0", "--home=" + market.home().path())
                .withHeap("1g")
                .builder()
                .start();
        try {
            String greeting = String.valueOf(server.errorReader(UTF_8).readLine());
            Load load = new Load(URI.create(greeting.replaceFirst(".*(http://[\\d.:]+).*", "$1")), questions, rate);
            print(workload, "First " + COLD_SECONDS + " s at " + rate + "/s", load.run(COLD_SECONDS));
            print(workload, "Next " + SECONDS + " s, with swaps", whileSwapping(market, load));
            print(workload, "At rest", load.run(SECONDS));
            print(workload, "With a swap each second", whileSwapping(market, load));
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static long[] whileSwapping(Published market, Load load)
            throws IOException, InterruptedException, ExecutionException {
        FutureTask<long[]> running = new FutureTask<>(() -> load.run(SECONDS));
        new Thread(running).start();
        for (long due = System.nanoTime(); !running.isDone(); TimeUnit.NANOSECONDS.sleep(due - System.nanoTime())) {
            market.swap();
            due += TimeUnit.SECONDS.toNanos(1);
        }
        return running.get();
    }

    private static void print(Workload workload, String phase, long[] nanos) {
        Arrays.sort(nanos);
        double[] millis = Arrays.stream(new double[] {0.5, 0.99, 1})
                .map(share -> nanos[(int) Math.ceil(share * nanos.length) - 1] / 1e6)
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f ms | %.2f ms | %.1f ms |%n",
                workload.title,
                phase,
                millis[0],
                millis[1],
                millis[2]);
    }
}
