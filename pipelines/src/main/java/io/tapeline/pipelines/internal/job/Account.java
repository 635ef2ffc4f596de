package io.tapeline.pipelines.internal.job;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.output.Handover;
import io.tapeline.pipelines.internal.output.RejectsFile;
import io.tapeline.pipelines.internal.output.Staging;
import io.tapeline.pipelines.internal.scan.BadLines;
import io.tapeline.pipelines.internal.scan.FileReport;
import io.tapeline.pipelines.internal.scan.Ledger;
import io.tapeline.pipelines.internal.scan.LineCounts;
import io.tapeline.pipelines.internal.scan.Scan;
import io.tapeline.pipelines.internal.wire.Block;
import io.tapeline.schemas.RejectedLine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads what a finished scan handed over: lists its bad lines, and holds their number to the limit. */
public final class Account {
    private final RejectsFile file;
    private @Nullable RejectedLine firstReject;

    private Account(RejectsFile file) {
        this.file = file;
    }

    /**
     * Returns a report for each file.
     *
     * @param others takes the findings that are not tallies, which have a negative order
     * @throws BadInputException if there are more bad lines than the limit allows
     */
    public static List<FileReport> settle(
            Scan scan, Staging staging, RejectLimit limit, String rejectsFile, Consumer<Block> others)
            throws IOException {
        try (RejectsFile file = new RejectsFile(rejectsFile)) {
            Account account = new Account(file);
            Ledger ledger = new Ledger(scan, account::note);
            Handover.read(staging, finding -> {
                if (finding.getOrder() < 0) {
                    others.accept(finding);
                } else {
                    ledger.add(finding);
                }
            });
            List<FileReport> reports = ledger.reports();
            file.commit();
            LineCounts lines = total(reports);
            if (account.firstReject != null && limit.isExceededBy(lines)) {
                throw new BadInputException(BadLines.tooMany(scan, account.firstReject, limit.toString())
                                .getMessage() + "\nThe " + lines.rejected() + " rejected of " + lines.read()
                        + " lines are in " + rejectsFile + ".");
            }
            return reports;
        }
    }

    public static LineCounts total(List<FileReport> reports) {
        return reports.stream().map(FileReport::lines).reduce(LineCounts.NONE, LineCounts::plus);
    }

    private void note(RejectedLine line) {
        if (firstReject == null) {
            firstReject = line;
        }
        try {
            file.add(line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
