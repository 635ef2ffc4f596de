package io.tapeline.pipelines.internal.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.layout.FilePlan;
import io.tapeline.schemas.RejectedLine;
import java.util.ArrayList;
import java.util.List;

/** Words for a run that has more bad lines than it may. */
public final class BadLines {
    private BadLines() {}

    public static BadInputException tooMany(Scan scan, RejectedLine first, String allowed) {
        FilePlan plan = scan.files().stream()
                .filter(file -> file.file().path().equals(first.getOrigin()))
                .findFirst()
                .orElseThrow();
        String line = first.getOrigin() + ", line " + first.getPosition() + ": " + first.getMessage() + ": "
                + Cells.shown(UTF_8.decode(first.getRaw().duplicate()).toString());
        String advice = plan.adviceIfMisread();
        return new BadInputException(
                allowed.equals("0")
                        ? line + "\n"
                                + (advice.isEmpty() ? "Mend the line, or go on past it with --max-rejects." : advice)
                        : "more lines were rejected than --max-rejects " + allowed + " allows. The first is\n" + line
                                + (advice.isEmpty() ? "" : "\n" + advice));
    }

    /**
     * Reads a file again from its start, up to its first bad line. That gives the line's number, and the same line
     * whichever worker stumbled first.
     */
    static BadInputException inFile(Scan scan, int file) {
        List<RejectedLine> found = new ArrayList<>();
        Ledger ledger = new Ledger(scan, found::add);
        TickSink nowhere = new TickSink() {
            @Override
            public Lane lane(String instrument) {
                return (tick, day, currency) -> {};
            }

            @Override
            public void flush() {}
        };
        FilePlan plan = scan.files().get(file);
        Range whole = new Range(file, plan.shape().preamble().bytes(), Long.MAX_VALUE);
        var outputs = new RangeScanner.Outputs(nowhere, entry -> {}, ledger::add);
        new RangeScanner(scan.withMaxRejects(0), whole, CorrectedIds.NONE, outputs).run();
        return found.isEmpty()
                ? new BadInputException(plan.file().path() + " changed while it was being read")
                : tooMany(scan, found.get(0), Long.toString(scan.maxRejects()));
    }
}
