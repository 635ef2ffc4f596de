package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.layout.FilePlan;
import io.tapeline.formats.internal.layout.TextStreams;
import io.tapeline.indicators.internal.TickSink;
import io.tapeline.pipelines.BadInputException;

/**
 * Scans the start of a large input, and throws the result away, while a runner in this process is still starting.
 *
 * <p>Starting takes seconds and keeps one core busy. The JVM can compile the scanner on another meanwhile, where the
 * workers would otherwise spend their first second in slow, profiled code.
 */
public final class WarmUp {
    private static final long WORTHWHILE_BYTES = 200_000_000;
    private static final long BYTES_PER_RANGE = 2 << 20;
    private static final int RANGES = 12;

    private WarmUp() {}

    public static void start(Scan scan, TickSink sink) {
        if (scan.tape() != null) {
            return;
        }
        FilePlan first = scan.files().get(0);
        if (scan.bytesToRead() >= WORTHWHILE_BYTES
                && !first.format().isTable()
                && TextStreams.isSplittable(first.file().path(), scan.layout().encoding())) {
            Thread thread = new Thread(() -> run(scan.withMaxRejects(0), sink), "warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Short ranges from all over a file take the branches that the job will, so the compiled code lasts. */
    private static void run(Scan scan, TickSink sink) {
        FilePlan first = scan.files().get(0);
        long step = first.file().size() / RANGES;
        var outputs = new RangeScanner.Outputs(sink, entry -> {}, tally -> {});
        try {
            for (int index = 0; index < RANGES; index++) {
                long start = first.shape().preamble().bytes() + index * step;
                long end = Math.min(first.file().size(), start + Math.min(step, BYTES_PER_RANGE));
                new RangeScanner(scan, new Range(0, start, end), CorrectedIds.NONE, outputs).run();
                outputs.ticks().flush();
            }
        } catch (BadInputException fault) {
            // The job meets it too, and reports it.
        }
    }
}
