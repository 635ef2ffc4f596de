package io.tapeline.pipelines.internal.job;

import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.transforms.internal.InputFiles;
import io.tapeline.transforms.internal.Locations;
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
        return Scan.of(Locations.STORAGE, InputFiles.match(paths), layout).only(instruments);
    }
}
