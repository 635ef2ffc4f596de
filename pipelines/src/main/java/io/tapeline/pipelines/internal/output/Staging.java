package io.tapeline.pipelines.internal.output;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.Cleanup;
import io.tapeline.pipelines.internal.Failures;
import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.Scratch;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.io.fs.EmptyMatchTreatment;
import org.apache.beam.sdk.io.fs.MoveOptions;
import org.apache.beam.sdk.io.fs.ResourceId;

/** A hidden, flat folder for files that are not finished. It is removed on closing or on Ctrl-C. */
public final class Staging implements Closeable {
    private static final String MARKER = ".claimed";

    private final String folder;
    private final Cleanup cleanup;

    /** Makes one inside a folder, and fails now if that cannot be written to. */
    public Staging(String parent) throws IOException {
        String path = parent.replaceFirst("/$", "") + "/.tapeline-" + UUID.randomUUID();
        folder = path;
        try {
            Locations.write(file(MARKER)).close();
        } catch (IOException e) {
            remove(path);
            throw new IOException("cannot write in " + parent + ": " + Failures.describe(e), e);
        }
        cleanup = Cleanup.of(() -> remove(path));
    }

    /** On the same file system as a target, so that finished files can be renamed into place. */
    public static Staging beside(String target) throws IOException {
        String absolute = Locations.absolute(target);
        return new Staging(absolute.substring(0, absolute.lastIndexOf('/') + 1));
    }

    public String folder() {
        return folder;
    }

    public String file(String name) {
        return folder + "/" + name;
    }

    /**
     * Creates a file in a staging folder, from any process. Beam would make the folder again if its run had removed it,
     * and nothing would then remove it a second time.
     */
    public static OutputStream write(String folder, String name) throws IOException {
        if (!Locations.exists(folder + "/" + MARKER)) {
            throw new BadInputException(
                    "a worker cannot find " + folder + ". Either its run has ended, or this is a cluster: put --output,"
                            + " or else --tempLocation, on a file system that every machine shares");
        }
        String file = folder + "/" + name;
        return Locations.isUrl(file)
                ? Locations.write(file)
                : new BufferedOutputStream(Files.newOutputStream(Path.of(file)), 1 << 16);
    }

    /** Gives the folder itself its final name. */
    void become(String target) throws IOException {
        FileSystems.delete(List.of(Locations.resource(file(MARKER))));
        move(folder, Locations.absolute(target));
    }

    /** Renames a file or a folder in one step. */
    public static void move(String from, String to) throws IOException {
        FileSystems.rename(List.of(Locations.resource(from)), List.of(Locations.resource(to)));
    }

    private static void remove(String folder) {
        if (!Locations.isUrl(folder)) {
            Scratch.remove(Path.of(folder));
            return;
        }
        try {
            List<ResourceId> doomed = new ArrayList<>();
            FileSystems.match(Locations.literal(folder) + "/*", EmptyMatchTreatment.ALLOW)
                    .metadata()
                    .forEach(match -> doomed.add(match.resourceId()));
            doomed.add(Locations.resource(folder));
            FileSystems.delete(doomed, MoveOptions.StandardMoveOptions.IGNORE_MISSING_FILES);
        } catch (IOException unreachable) {
            // The run's own outcome matters more, and a hidden folder is never taken for input.
        }
    }

    @Override
    public void close() throws IOException {
        cleanup.close();
    }
}
