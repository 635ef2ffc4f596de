package io.tapeline.pipelines.internal.daily;

import io.tapeline.pipelines.internal.BadOptionException;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.InputFile;
import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.calc.SliceTable;
import io.tapeline.pipelines.internal.job.Account;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.pipelines.internal.job.Suitability;
import io.tapeline.pipelines.internal.layout.Layout;
import io.tapeline.pipelines.internal.layout.TextStreams;
import io.tapeline.pipelines.internal.output.Handover;
import io.tapeline.pipelines.internal.output.Staging;
import io.tapeline.pipelines.internal.scan.FileReport;
import io.tapeline.pipelines.internal.scan.Scan;
import io.tapeline.pipelines.internal.scan.ScanFiles;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The job behind the daily flow: one scan gives the VWAPs, minute bars and daily bar of every day in some files.
 * Workers write only to a staging folder that they share with this process, which then gathers each day's results.
 *
 * @param rejectsFile where bad lines are listed
 * @param folder a local folder for the results; it may be left holding other files too
 */
public record DailyJob(
        Layout layout, DailyCalculations calculations, Rejects rejects, String rejectsFile, Path folder) {
    /**
     * A file to read.
     *
     * @param text what to read in its place, under its name; null for the file itself
     */
    public record Input(InputFile file, @Nullable String text) {}

    /** A report for each input, in their order, and the results of each day on which a trade stands. */
    public record Outcome(List<FileReport> reports, Map<LocalDate, DayResult> days) {}

    public Outcome run(List<Input> inputs, Runners runners) throws IOException {
        List<String> locations = new ArrayList<>(List.of(rejectsFile));
        inputs.stream().filter(input -> input.text == null).forEach(input -> locations.add(input.file.path()));
        List<Staging> standIns = new ArrayList<>();
        try (Scratch scratch = new Scratch()) {
            PipelineOptions options = runners.options(locations, scratch);
            String shared = sharedFolder(options);
            List<InputFile> files = new ArrayList<>();
            for (Input input : inputs) {
                files.add(input.text == null ? input.file : stage(input.file, input.text, shared, standIns));
            }
            Scan scan = rejects.applyTo(Scan.of(files, layout));
            Suitability.check(scan, calculations.vwap());
            Suitability.check(scan, calculations.minutes());
            try (Staging staging = new Staging(shared)) {
                Runners.run(pipeline(scan, options, staging));
                Gatherer gatherer = new Gatherer(new ResultWriter(folder, layout.zone()), staging);
                List<FileReport> reports = Account.settle(scan, staging, rejects.limit(), rejectsFile, gatherer::add);
                gatherer.finishDay();
                return new Outcome(reports, gatherer.days);
            }
        } finally {
            IOUtils.close(standIns.toArray(Staging[]::new));
        }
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
    private InputFile stage(InputFile original, String text, String shared, List<Staging> standIns) throws IOException {
        Staging staging = new Staging(shared);
        standIns.add(staging);
        String name = TextStreams.withoutCompressionSuffix(original.name());
        byte[] bytes = text.getBytes(layout.encoding());
        try (OutputStream out = Staging.write(staging.folder(), name)) {
            out.write(bytes);
        }
        return new InputFile(staging.file(name), bytes.length, original.modifiedMillis());
    }

    private Pipeline pipeline(Scan scan, PipelineOptions options, Staging staging) {
        Pipeline pipeline = Pipeline.create(options);
        var sums = new SliceTable.Factory(calculations, SliceTable.Grouping.INSTRUMENT_AND_DAY);
        ScanFiles.Output<KV<String, Block>> scanned = ScanFiles.apply(pipeline.begin(), scan, sums);
        PCollection<Block> pieces = scanned.elements()
                .apply("Group by instrument and day", GroupByKey.create())
                .apply("Calculate days", ParDo.of(new CalculateDayFn(calculations, staging.folder())))
                .setCoder(Blocks.coder());
        Handover.write(List.of(scanned.tallies(), pieces), staging);
        return pipeline;
    }

    /** Takes pieces in order of date, and so holds one day at a time. */
    private static final class Gatherer {
        private final ResultWriter writer;
        private final Staging staging;
        private final List<Piece> day = new ArrayList<>();
        private final Map<LocalDate, DayResult> days = new TreeMap<>();

        Gatherer(ResultWriter writer, Staging staging) {
            this.writer = writer;
            this.staging = staging;
        }

        void add(Block block) {
            Piece piece = Piece.unpack(block);
            if (!day.isEmpty() && !day.get(0).date().equals(piece.date())) {
                try {
                    finishDay();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            day.add(piece);
        }

        void finishDay() throws IOException {
            if (!day.isEmpty()) {
                LocalDate date = day.get(0).date();
                days.put(date, writer.write(date, day, writer.shardsIn(staging)));
                day.clear();
            }
        }
    }
}
