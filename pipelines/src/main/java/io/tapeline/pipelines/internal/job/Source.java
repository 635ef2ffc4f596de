package io.tapeline.pipelines.internal.job;

import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.Selection;
import io.tapeline.indicators.internal.Actions;
import io.tapeline.pipelines.Sums;
import io.tapeline.transforms.internal.InputFiles;
import io.tapeline.transforms.internal.Locations;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * The files that a job is asked to read.
 *
 * @param paths files, folders or globs, or else the tape's folder
 * @param instruments empty for all
 * @param tape null if the paths are read as files
 */
@SuppressWarnings("serial") // javac mistakes our internal packages for the JDK's, and fails on serializable lambdas.
public record Source(
        List<String> paths,
        Layout layout,
        List<String> instruments,
        Actions actions,
        Selection days,
        @Nullable Tape tape) {
    /** Finds the tape's files for the days that are wanted. */
    public interface Tape {
        Scan scan(Selection days) throws IOException;
    }

    public Source(List<String> paths, Layout layout, List<String> instruments) {
        this(paths, layout, instruments, Actions.NONE, Selection.ALL, null);
    }

    /** Finds the files and reads their first lines. File systems must have been registered. */
    public Scan scan() throws IOException {
        Scan all = tape == null
                ? Scan.of(Locations.STORAGE, InputFiles.match(paths), layout).selecting(days)
                : tape.scan(days);
        return all.only(actions.tradedNames(instruments));
    }

    /** Whether trades under this name on this date are of an instrument that was asked for. */
    public SerializableFunction<Sums, Boolean> wanted() {
        Set<String> names = actions.newestNames(instruments);
        Actions renames = actions;
        return sums -> names.contains(
                renames.newestName(sums.instrument(), sums.date()).toUpperCase(Locale.ROOT));
    }

    /** Whether a name that is read for an instrument's early days may also have been another's. */
    public boolean readsFormerNames() {
        return !actions.tradedNames(instruments).equals(actions.newestNames(instruments));
    }
}
