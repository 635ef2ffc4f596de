package io.tapeline.pipelines.internal.job;

import io.tapeline.pipelines.internal.InputFiles;
import io.tapeline.pipelines.internal.layout.Layout;
import io.tapeline.pipelines.internal.scan.Scan;
import java.util.List;

/**
 * The files that a job is asked to read.
 *
 * @param paths files, folders or globs
 * @param instruments empty for all
 */
public record Source(List<String> paths, Layout layout, List<String> instruments) {
    /** Finds the files and reads their first lines. File systems must have been registered. */
    public Scan scan() {
        return Scan.of(InputFiles.match(paths), layout).only(instruments);
    }
}
