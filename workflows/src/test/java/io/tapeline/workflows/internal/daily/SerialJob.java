package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.Storage;
import io.tapeline.formats.internal.output.DayCalculations;
import io.tapeline.formats.internal.output.EncodedDay;
import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.SerialScan;
import io.tapeline.indicators.internal.SharedSlicing;
import io.tapeline.indicators.internal.SliceRun;
import io.tapeline.indicators.internal.SliceTable;
import io.tapeline.pipelines.internal.Runners;
import io.tapeline.pipelines.internal.daily.DailyJob;
import io.tapeline.pipelines.internal.daily.DayResult;
import io.tapeline.pipelines.internal.daily.ResultWriter;
import io.tapeline.transforms.internal.calc.SliceMerge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the daily job computes, from the same parts but with no runner, which would take a second for each case. */
final class SerialJob {
    private SerialJob() {}

    static DailyJob.Outcome run(DailyJob job, List<DailyJob.Input> inputs, Runners ignored) throws IOException {
        List<InputFile> files = new ArrayList<>();
        for (DailyJob.Input input : inputs) {
            files.add(input.text() == null ? input.file() : standIn(input, job.folder()));
        }
        DayCalculations calculations = job.cubes().encoding();
        Map<LocalDate, Map<String, List<SliceRun>>> sums = new TreeMap<>();
        var table = new SliceTable(
                new SharedSlicing(List.of(calculations.vwap(), calculations.minutes())),
                run -> sums.computeIfAbsent(run.date(), date -> new TreeMap<>())
                        .computeIfAbsent(run.instrument(), instrument -> new ArrayList<>())
                        .add(run));
        List<FileReport> reports = SerialScan.run(Scan.of(Storage.LOCAL, files, job.layout()), table, reject -> {});

        Map<LocalDate, DayResult> days = new TreeMap<>();
        for (var day : sums.entrySet()) {
            List<EncodedDay> instruments = new ArrayList<>();
            for (List<SliceRun> runs : day.getValue().values()) {
                try (SliceMerge merge = new SliceMerge(runs.get(0).instrument())) {
                    for (SliceRun run : runs) {
                        merge.add(run);
                    }
                    instruments.add(calculations.encode(merge.instrument(), each -> merge.forEach(false, each)));
                }
            }
            days.put(
                    day.getKey(),
                    new ResultWriter(job.folder(), job.layout().zone(), calculations.schemaVersion())
                            .write(day.getKey(), instruments.stream()));
        }
        return new DailyJob.Outcome(reports, days);
    }

    private static InputFile standIn(DailyJob.Input input, Path folder) throws IOException {
        Path file = Files.writeString(
                Files.createTempDirectory(folder, "kept").resolve(input.file().name()), input.text());
        return new InputFile(file.toString(), Files.size(file), 0);
    }
}
