package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.Storage;
import io.tapeline.formats.internal.layout.BarSizes;
import io.tapeline.formats.internal.layout.Field;
import io.tapeline.formats.internal.layout.FilePlan;
import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.layout.TextStreams;
import io.tapeline.formats.internal.table.RowGroup;
import io.tapeline.pipelines.BadInputException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What to read: the files, in order, and which of their instruments.
 *
 * @param instruments in upper case, or empty for all
 * @param maxRejects a reader that alone finds more bad lines than this ends the job at once
 * @param splitBytes about how much text one worker takes on at a time
 */
public record Scan(Layout layout, List<FilePlan> files, Set<String> instruments, long maxRejects, long splitBytes)
        implements Serializable {
    public static final long SPLIT_BYTES = 64 << 20;
    private static final int USUAL_COMPRESSION = 5;

    /** What opening a file costs, as if it were this much more text. */
    private static final int BYTES_PER_FILE = 1 << 16;

    /** Reads the start of each file, so that one which does not fit the layout fails before any job starts. */
    public static Scan of(Storage storage, List<InputFile> files, Layout layout) {
        if (files.size() > Range.MAX_FILES) {
            throw new BadInputException("one run reads at most " + Range.MAX_FILES + " files, not " + files.size());
        }
        List<FilePlan> plans =
                files.stream().map(file -> FilePlan.of(storage, file, layout)).toList();
        return new Scan(layout, BarSizes.settle(plans), Set.of(), 0, SPLIT_BYTES);
    }

    public Scan only(Collection<String> names) {
        Set<String> wanted = names.stream()
                .map(name -> name.strip().toUpperCase(Locale.ROOT))
                .collect(Collectors.toUnmodifiableSet());
        return new Scan(layout, files, wanted, maxRejects, splitBytes);
    }

    public Scan withMaxRejects(long limit) {
        return new Scan(layout, files, instruments, limit, splitBytes);
    }

    public Scan withSplitBytes(long bytes) {
        return new Scan(layout, files, instruments, maxRejects, bytes);
    }

    /** Trades may have conditions, and bars with a notional of their own need no close. */
    public boolean mayLackPrices() {
        return layout.hasConditions()
                || files.stream().anyMatch(plan -> plan.shape().columns().has(Field.NOTIONAL));
    }

    boolean wants(String instrument) {
        return instruments.isEmpty() || instruments.contains(instrument.toUpperCase(Locale.ROOT));
    }

    /** The stored bytes that all passes over the files will read. */
    public long bytesToRead() {
        return files.stream().mapToLong(plan -> plan.file().size()).sum() * (FirstPass.isNeededFor(this) ? 2 : 1);
    }

    /** About how much text the files hold. */
    long textBytes() {
        return files.stream()
                .mapToLong(plan -> plan.file().size() * (isPlainText(plan) ? 1 : USUAL_COMPRESSION))
                .sum();
    }

    public long storedBytes(Range range) {
        FilePlan plan = files.get(range.file());
        if (plan.rowGroups().isEmpty()) {
            return Math.min(range.end(), plan.file().size()) - range.start();
        }
        return plan.rowGroups().stream()
                .filter(group -> group.firstRow() >= range.start() && group.firstRow() < range.end())
                .mapToLong(RowGroup::storedBytes)
                .sum();
    }

    /** Cuts large files into ranges and gathers small ones, so that splits are about alike. Every file is in one. */
    public List<Split> splits() {
        List<List<Range>> splits = new ArrayList<>();
        long room = 0;
        for (int index = 0; index < files.size(); index++) {
            boolean packed = !isPlainText(files.get(index));
            for (Range range : ranges(index)) {
                long cost = BYTES_PER_FILE + Math.max(0, storedBytes(range)) * (packed ? USUAL_COMPRESSION : 1);
                if (cost > room) {
                    splits.add(new ArrayList<>());
                    room = splitBytes;
                }
                splits.get(splits.size() - 1).add(range);
                room -= cost;
            }
        }
        return splits.stream().map(Split::new).toList();
    }

    private boolean isPlainText(FilePlan plan) {
        return !plan.format().isTable() && TextStreams.isSplittable(plan.file().path(), layout.encoding());
    }

    private List<Range> ranges(int file) {
        FilePlan plan = files.get(file);
        List<Range> ranges = new ArrayList<>();
        long start = plan.shape().preamble().bytes();
        if (isPlainText(plan)) {
            long size = Math.max(start, plan.file().size());
            for (; size - start > splitBytes; start += splitBytes) {
                ranges.add(new Range(file, start, start + splitBytes));
            }
            ranges.add(new Range(file, start, size));
            return ranges;
        }
        long bytes = 0;
        for (RowGroup group : plan.rowGroups()) {
            if (bytes * USUAL_COMPRESSION >= splitBytes && group.firstRow() > start) {
                ranges.add(new Range(file, start, group.firstRow()));
                start = group.firstRow();
                bytes = 0;
            }
            bytes += group.storedBytes();
        }
        ranges.add(new Range(file, start, Long.MAX_VALUE));
        return ranges;
    }
}
