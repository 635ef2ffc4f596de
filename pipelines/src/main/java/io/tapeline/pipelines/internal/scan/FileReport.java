package io.tapeline.pipelines.internal.scan;

import io.tapeline.pipelines.internal.layout.FilePlan;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedSet;

/**
 * What one file turned out to hold.
 *
 * @param unterminated whether its last line has no newline, which may mean that the file was cut short
 * @param days the days that it has trades of
 */
public record FileReport(
        FilePlan plan,
        LineCounts lines,
        boolean unterminated,
        SortedSet<LocalDate> days,
        List<Correction> corrections) {}
