package io.tapeline.pipelines.internal.scan;

import io.tapeline.pipelines.internal.layout.FilePlan;
import io.tapeline.pipelines.internal.wire.Block;
import io.tapeline.schemas.RejectedLine;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Adds up a scan's tallies, file by file, and gives each rejected line its number: no single range can know it. */
public final class Ledger {
    private final Scan scan;
    private final Consumer<RejectedLine> rejects;
    private final Map<Integer, Account> accounts = new TreeMap<>();

    private static final class Account {
        final SortedSet<LocalDate> days = new TreeSet<>();
        final List<Correction> corrections = new ArrayList<>();
        LineCounts lines = LineCounts.NONE;
        boolean unterminated;
    }

    public Ledger(Scan scan, Consumer<RejectedLine> rejects) {
        this.scan = scan;
        this.rejects = rejects;
    }

    /** A file's tallies must come in their order. */
    public void add(Block packedTally) {
        add(Tally.unpack(packedTally));
    }

    void add(Tally tally) {
        int file = Range.fileOf(tally.order);
        Account account = accounts.computeIfAbsent(file, first -> new Account());
        for (RejectedLine reject : tally.rejects) {
            reject.setOrigin(scan.files().get(file).file().path());
            reject.setPosition(account.lines.read() + reject.getPosition());
            rejects.accept(reject);
        }
        account.lines = account.lines.plus(
                new LineCounts(tally.read, tally.used, tally.skipped, tally.cancelled, tally.rejects.size()));
        account.unterminated |= tally.unterminated;
        account.days.addAll(tally.days);
        account.corrections.addAll(tally.corrections);
    }

    /** One for each file, in order. It refuses to vouch for a run in which a line went missing. */
    public List<FileReport> reports() {
        List<FileReport> reports = new ArrayList<>();
        for (FilePlan plan : scan.files()) {
            Account account = accounts.get(reports.size());
            if (account == null || !account.lines.balance()) {
                throw new IllegalStateException("the lines of " + plan.file().path() + " are not all accounted for");
            }
            reports.add(new FileReport(plan, account.lines, account.unterminated, account.days, account.corrections));
        }
        return reports;
    }
}
