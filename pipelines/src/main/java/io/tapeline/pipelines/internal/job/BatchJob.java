package io.tapeline.pipelines.internal.job;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.Phrases;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.calc.Results;
import io.tapeline.pipelines.internal.calc.SliceTable;
import io.tapeline.pipelines.internal.layout.Cells;
import io.tapeline.pipelines.internal.layout.FilePlan;
import io.tapeline.pipelines.internal.output.Format;
import io.tapeline.pipelines.internal.output.Handover;
import io.tapeline.pipelines.internal.output.Segment;
import io.tapeline.pipelines.internal.output.StagedRows;
import io.tapeline.pipelines.internal.output.Staging;
import io.tapeline.pipelines.internal.output.WriteRowsFn;
import io.tapeline.pipelines.internal.scan.FileReport;
import io.tapeline.pipelines.internal.scan.LineCounts;
import io.tapeline.pipelines.internal.scan.Progress;
import io.tapeline.pipelines.internal.scan.Rehearsal;
import io.tapeline.pipelines.internal.scan.Scan;
import io.tapeline.pipelines.internal.scan.ScanFiles;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * The job behind {@code vwap}, {@code averages} and {@code bars}: scan and sum, shuffle the sums, calculate and write.
 */
public record BatchJob(Source source, Rejects rejects, Results<?, ?> results, Format format, Destination destination) {

    /** What a run read and wrote, and what else its user should know. */
    public record Outcome(LineCounts lines, long rows, List<String> remarks) {}

    /** Told when the pipeline runs. It has ended before any row is delivered. */
    public interface Watcher {
        /** Gives what {@link Progress} will have counted by the end. */
        default void started(long bytesToRead) {}

        default void ended() {}
    }

    public Outcome run(Runners runners, Watcher watcher) throws IOException {
        try (Scratch scratch = new Scratch()) {
            List<String> locations = new ArrayList<>(source.paths());
            locations.addAll(outputs());
            PipelineOptions options = runners.options(locations, scratch);
            return run(source.scan(), options, scratch, watcher);
        }
    }

    Outcome run(Scan files, PipelineOptions options, Scratch scratch, Watcher watcher) throws IOException {
        Scan scan = rejects.applyTo(files);
        Suitability.check(scan, results.calculation());
        refuseToOverwrite(scan);
        try (Staging staging = staging(options, scratch)) {
            var sums = new SliceTable.Factory(results.calculation(), SliceTable.Grouping.INSTRUMENT);
            if (Runners.isEmbedded(options)) {
                Rehearsal.start(scan, sums);
            }
            Pipeline pipeline = Pipeline.create(options);
            ScanFiles.Output<KV<String, Block>> scanned = ScanFiles.apply(pipeline.begin(), scan, sums);
            PCollection<Block> written = scanned.elements()
                    .apply("Group by instrument", GroupByKey.create())
                    .apply("Calculate and write", ParDo.of(new WriteRowsFn<>(results, format, staging.folder())))
                    .setCoder(Blocks.coder());
            Handover.write(List.of(scanned.tallies(), written), staging);
            watcher.started(scan.bytesToRead());
            Runners.run(pipeline);
            watcher.ended();

            List<Segment> segments = new ArrayList<>();
            List<FileReport> reports = Account.settle(
                    scan, staging, rejects.limit(), rejectsFile(), block -> segments.add(Segment.unpack(block)));
            StagedRows rows = new StagedRows(results, format, staging, segments);
            destination.deliver(rows);
            return new Outcome(Account.total(reports), rows.count(), remarks(scan, reports, segments));
        }
    }

    private List<String> outputs() {
        return Stream.concat(destination.location().stream(), Stream.of(rejectsFile()))
                .toList();
    }

    private String rejectsFile() {
        if (rejects.file() != null) {
            return rejects.file();
        }
        return stagedBeside()
                .map(output -> Locations.absolute(output) + ".rejects.csv")
                .orElse(Rejects.USUAL_FILE);
    }

    /** Not beside a device such as /dev/null. */
    private Optional<String> stagedBeside() {
        return destination.location().filter(output -> !Locations.isDevice(output));
    }

    private Staging staging(PipelineOptions options, Scratch scratch) throws IOException {
        String temporary = options.getTempLocation();
        Optional<String> output = stagedBeside();
        if (output.isPresent() && (temporary == null || destination instanceof Destination.ToShards)) {
            return Staging.beside(output.get());
        }
        return new Staging(
                Locations.absolute(temporary == null ? scratch.folder().toString() : temporary));
    }

    private void refuseToOverwrite(Scan scan) throws IOException {
        Set<String> taken = new HashSet<>();
        for (FilePlan plan : scan.files()) {
            taken.add(Locations.real(plan.file().path()));
        }
        for (String output : outputs()) {
            if (!Locations.isDevice(output) && !taken.add(Locations.real(output))) {
                throw new BadInputException(output + " is also an input or another output, and would be overwritten");
            }
        }
        if (destination instanceof Destination.ToShards shards && Locations.exists(shards.folder())) {
            throw new BadInputException(shards.folder() + " exists already; shards go into a new folder");
        }
        if (destination instanceof Destination.ToFile file && Locations.isFolder(file.path())) {
            throw new BadInputException(
                    file.path() + " is a folder; name a file, or a new folder with a slash at its end for shards");
        }
    }

    private List<String> remarks(Scan scan, List<FileReport> reports, List<Segment> segments) {
        List<String> remarks = new ArrayList<>(Remarks.about(reports, rejectsFile()));
        Remarks.aboutNames(segments.stream().map(Segment::instrument).toList()).ifPresent(remarks::add);
        Set<String> unseen = new TreeSet<>(scan.instruments());
        segments.forEach(segment -> unseen.remove(segment.instrument().toUpperCase(Locale.ROOT)));
        if (!unseen.isEmpty()) {
            remarks.add("no trades of "
                    + Phrases.few(unseen.stream().map(Cells::shown).toList()));
        }
        return remarks;
    }
}
