package io.tapeline.pipelines.internal.daily;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tapeline.formats.internal.layout.FilePlan;
import io.tapeline.formats.internal.scan.Correction;
import io.tapeline.formats.internal.scan.CorrectionFinder;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A file's cancellations and amendments as they were written, so that they can be applied again without the file.
 *
 * @param preamble the file's titles and header
 */
public record CorrectionLines(String preamble, List<Line> lines) {
    public static final CorrectionLines NONE = new CorrectionLines("", List.of());

    /**
     * One correction.
     *
     * @param date the day that the line gives
     * @param sent the day on which it was published, or its own day if the layout does not tell
     * @param days its own day, and any other on which its original was found
     */
    public record Line(
            String instrument, String id, LocalDate date, LocalDate sent, SortedSet<LocalDate> days, String text) {}

    /** Reads nothing if the layout has no corrections. */
    public static CorrectionLines of(FilePlan plan) throws IOException {
        if (!plan.layout().hasCorrections()) {
            return NONE;
        }
        int start = plan.shape().preamble().bytes();
        List<Line> lines = new ArrayList<>();
        CorrectionFinder.forEach(plan, start, Long.MAX_VALUE, (entry, text) -> {
            LocalDate date = plan.layout().market().dayOf(entry.tick().time).date();
            LocalDate sent = entry.published() == 0
                    ? date
                    : plan.layout().market().dayOf(entry.published()).date();
            String bare = text.replaceFirst("\\r?\\n?\\z", "");
            lines.add(new Line(entry.instrument(), entry.id(), date, sent, new TreeSet<>(Set.of(date)), bare));
        });
        if (plan.format().isTable()) {
            // Its rows are kept as JSON lines. With no line at all, they would pass for a table that was cut off.
            return new CorrectionLines("\n", lines);
        }
        try (InputStream in = plan.open(0)) {
            return new CorrectionLines(new String(in.readNBytes(start), UTF_8), lines);
        }
    }

    /** The days whose numbers depend on these lines. */
    public SortedSet<LocalDate> days() {
        return lines.stream().flatMap(line -> line.days.stream()).collect(Collectors.toCollection(TreeSet::new));
    }

    public Set<LocalDate> daysSent() {
        return lines.stream().map(Line::sent).collect(Collectors.toSet());
    }

    /** Without the lines that bear on no day but these. */
    public CorrectionLines lessThoseTo(Set<LocalDate> days) {
        return new CorrectionLines(
                preamble,
                lines.stream().filter(line -> !days.containsAll(line.days)).toList());
    }

    public CorrectionLines lessThoseIn(CorrectionLines other) {
        Set<String> texts = other.lines.stream().map(Line::text).collect(Collectors.toSet());
        return new CorrectionLines(
                preamble,
                lines.stream().filter(line -> !texts.contains(line.text)).toList());
    }

    /** The same lines, each also tied to the day on which a job found its original, if that is not its own. */
    public CorrectionLines with(List<Correction> outcomes) {
        Map<List<String>, Set<LocalDate>> elsewhere = new HashMap<>();
        for (Correction outcome : outcomes) {
            elsewhere
                    .computeIfAbsent(List.of(outcome.instrument(), outcome.id()), trade -> new HashSet<>())
                    .add(outcome.date());
        }
        for (Line line : lines) {
            elsewhere
                    .getOrDefault(List.of(line.instrument, line.id), new HashSet<>())
                    .remove(line.date);
        }
        List<Line> tied = new ArrayList<>();
        for (Line line : lines) {
            SortedSet<LocalDate> days = new TreeSet<>(line.days);
            days.addAll(elsewhere.getOrDefault(List.of(line.instrument, line.id), Set.of()));
            tied.add(new Line(line.instrument, line.id, line.date, line.sent, days, line.text));
        }
        return new CorrectionLines(preamble, tied);
    }

    /** A file in the original's layout that holds only the corrections to some days. */
    public String fileFor(Set<LocalDate> days) {
        return lines.stream()
                .filter(line -> !Collections.disjoint(line.days, days))
                .map(line -> line.text + "\n")
                .collect(Collectors.joining("", preamble, ""));
    }
}
