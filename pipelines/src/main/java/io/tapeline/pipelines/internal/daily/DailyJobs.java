package io.tapeline.pipelines.internal.daily;

import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.tape.TapeFile;
import io.tapeline.pipelines.DailyCubes;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.store.internal.StoreLayout;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** All the daily flow's work that grows with the trades. The tests of the flow's rules do it without a runner. */
public interface DailyJobs {
    /** What became of one delivered file. The paths of its tape files are absolute. */
    record Copied(FileReport report, Checksums checksums, List<TapeFile> files) {}

    /** A report for each of the scan's files, and the results of each day on which a trade stands. */
    record Computed(List<FileReport> reports, List<ResultWriter.Written> days) {}

    /** Looks through some files of the tape. */
    interface Search<T> extends Serializable {
        List<TapeFile> files();

        /** Takes the same files, wherever they are now. */
        List<T> run(String tape, UnaryOperator<TapeFile> located);
    }

    /** Copies the lines of a scan's files into tape files in a folder. The results are in the order of the files. */
    List<Copied> ingest(Scan scan, Rejects rejects, String into) throws IOException;

    /** All that the searches find, in no order. */
    <T extends Serializable> List<T> search(String tape, List<? extends Search<T>> searches, Class<T> type)
            throws IOException;

    /** Computes the days of a scan of the tape, into a folder. */
    Computed compute(Scan scan, DailyCubes cubes, String into) throws IOException;

    /** Returns the number of keys. */
    long build(CubeWriter cubes, StoreLayout layout, Path output) throws IOException;
}
