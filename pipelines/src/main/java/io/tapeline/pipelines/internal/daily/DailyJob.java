package io.tapeline.pipelines.internal.daily;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.layout.TextStreams;
import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.formats.internal.scan.LineCounts;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.pipelines.DailyCubes;
import io.tapeline.pipelines.TradeIO;
import io.tapeline.pipelines.internal.BadOptionException;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.WorkFolder;
import io.tapeline.pipelines.internal.job.Accounts;
import io.tapeline.pipelines.internal.job.ElementFiles;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.transforms.internal.Locations;
import io.tapeline.transforms.internal.write.SortingSink;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The job behind the daily flow: one reading gives the VWAPs, minute bars and daily bar of every day in some files.
 * Workers write only to a folder that they share with this process, which then names each day's results.
 *
 * @param folder a local folder for the results; it may be left holding other files too
 */
@SuppressWarnings("serial") // javac mistakes our internal packages for the JDK's, and fails on serializable lambdas.
public record DailyJob(Layout layout, DailyCubes cubes, Rejects rejects, Path folder) {
    /**
     * A file to read.
     *
     * @param text what to read in its place, under its name; null for the file itself
     */
    public record Input(InputFile file, @Nullable String text) {}

    /** A report for each input, in their order, and the results of each day on which a trade stands. */
    public record Outcome(List<FileReport> reports, Map<LocalDate, DayResult> days) {}

    public Outcome run(List<Input> inputs, Runners runners) throws IOException {
        List<String> locations = new ArrayList<>(List.of(rejects.file()));
        inputs.stream().filter(input -> input.text == null).forEach(input -> locations.add(input.file.path()));
        List<WorkFolder> standIns = new ArrayList<>();
        try (Scratch scratch = new Scratch()) {
            PipelineOptions options = runners.options(locations, scratch);
            String shared = sharedFolder(options);
            List<InputFile> files = new ArrayList<>();
            for (Input input : inputs) {
                files.add(input.text == null ? input.file : stage(input.file, input.text, shared, standIns));
            }
            Scan scan = rejects.applyTo(Scan.of(Locations.STORAGE, files, layout));
            try (WorkFolder work = new WorkFolder(shared)) {
                return run(Pipeline.create(options), scan, work);
            }
        } finally {
            IOUtils.close(standIns.toArray(WorkFolder[]::new));
        }
    }

    private Outcome run(Pipeline pipeline, Scan scan, WorkFolder work) throws IOException {
        TradeIO.SumsAndCounts read =
                pipeline.apply("Read, correct and sum", TradeIO.readSums(scan, cubes.calculations()));
        ElementFiles<DailyCubes.Cubes> byDate = ElementFiles.write(
                "cubes",
                read.sums().apply("Calculate", cubes),
                work,
                one -> one.encoded().date().toString(),
                one -> new SortingSink.Position(one.encoded().instrument(), 0));
        Accounts accounts = Accounts.write(scan, read.counts(), read.rejects(), null, rejects, work);
        Runners.run(pipeline);

        List<FileReport> reports = accounts.check().reports();
        Map<LocalDate, DayResult> days = new TreeMap<>();
        for (LocalDate date : reports.stream()
                .flatMap(report -> report.days().stream())
                .distinct()
                .toList()) {
            // A day has no file if all its trades were cancelled.
            if (Locations.exists(work.file(date.toString()))) {
                try (Stream<DailyCubes.Cubes> day = byDate.read(date.toString())) {
                    days.put(
                            date,
                            new ResultWriter(
                                            folder,
                                            layout.zone(),
                                            cubes.encoding().schemaVersion())
                                    .write(date, day.map(DailyCubes.Cubes::encoded)));
                }
            }
        }
        if (days.values().stream().mapToLong(DayResult::trades).sum()
                != LineCounts.total(reports).used()) {
            throw new IllegalStateException("the job's results do not hold every trade that it read");
        }
        return new Outcome(reports, days);
    }

    private String sharedFolder(PipelineOptions options) {
        String temporary = options.getTempLocation();
        if (temporary == null && !Runners.isEmbedded(options)) {
            throw new BadOptionException("a cluster's workers cannot see --home; give --tempLocation=DIR on a file"
                    + " system that they share with this machine");
        }
        return Locations.absolute(Objects.requireNonNullElse(temporary, folder.toString()));
    }

    /** A name can give a date or an instrument, so it is kept, and each stand-in gets a folder of its own. */
    private InputFile stage(InputFile original, String text, String shared, List<WorkFolder> standIns)
            throws IOException {
        WorkFolder own = new WorkFolder(shared);
        standIns.add(own);
        String name = TextStreams.withoutCompressionSuffix(original.name());
        byte[] bytes = text.getBytes(layout.encoding());
        try (OutputStream out = Locations.write(own.file(name))) {
            out.write(bytes);
        }
        return new InputFile(own.file(name), bytes.length, original.modifiedMillis());
    }
}
