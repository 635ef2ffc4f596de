package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.output.DayCalculations;
import io.tapeline.formats.internal.output.EncodedDay;
import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.SerialScan;
import io.tapeline.formats.internal.scan.Tally;
import io.tapeline.indicators.internal.SharedSlicing;
import io.tapeline.indicators.internal.SliceRun;
import io.tapeline.indicators.internal.SliceTable;
import io.tapeline.pipelines.DailyCubes;
import io.tapeline.pipelines.internal.daily.CopyFn;
import io.tapeline.pipelines.internal.daily.CubeWriter;
import io.tapeline.pipelines.internal.daily.DailyJobs;
import io.tapeline.pipelines.internal.daily.DayResult;
import io.tapeline.pipelines.internal.daily.ResultWriter;
import io.tapeline.pipelines.internal.job.Rejects;
import io.tapeline.store.internal.Chunking;
import io.tapeline.store.internal.LocalFolder;
import io.tapeline.store.internal.StoreLayout;
import io.tapeline.store.internal.StoreWriter;
import io.tapeline.transforms.internal.calc.SliceMerge;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The daily flow's jobs on this thread, with the same functions that the runner's workers call. */
final class SerialJobs implements DailyJobs {
    /** The date of each file of the tape that a computation has read. */
    final List<String> read = new ArrayList<>();

    @Override
    public List<Copied> ingest(Scan scan, Rejects rejects, String into) {
        List<Tally> tallies = new ArrayList<>();
        List<CopyFn.Piece> pieces = scan.withSplitBytes(400).splits().stream()
                .flatMap(split -> split.ranges().stream())
                .map(range -> CopyFn.copy(scan, range, into, tallies::add))
                .toList();
        return CopyFn.gather(SerialScan.reports(scan, tallies, reject -> {}), pieces, file -> file);
    }

    @Override
    public <T extends Serializable> List<T> search(String tape, List<? extends Search<T>> searches, Class<T> type) {
        return searches.stream()
                .flatMap(search -> search.run(tape, file -> file).stream())
                .toList();
    }

    @Override
    public Computed compute(Scan scan, DailyCubes cubes, String into) throws IOException {
        scan.tape()
                .files()
                .forEach(files -> files.forEach(file -> read.add(file.date().toString())));
        return results(scan, cubes.encoding(), into);
    }

    /** Of the tape, or of files. */
    static Computed results(Scan scan, DayCalculations calculations, String into) throws IOException {
        Map<LocalDate, Map<String, List<SliceRun>>> sums = new TreeMap<>();
        var table = new SliceTable(
                new SharedSlicing(List.of(calculations.vwap(), calculations.minutes())),
                run -> sums.computeIfAbsent(run.date(), date -> new TreeMap<>())
                        .computeIfAbsent(run.instrument(), instrument -> new ArrayList<>())
                        .add(run));
        List<FileReport> reports = SerialScan.run(scan, table, reject -> {});
        List<ResultWriter.Written> days = new ArrayList<>();
        for (var day : sums.entrySet()) {
            List<EncodedDay> instruments = new ArrayList<>();
            for (var own : day.getValue().entrySet()) {
                try (SliceMerge merge = new SliceMerge(own.getKey())) {
                    for (SliceRun run : own.getValue()) {
                        merge.add(run);
                    }
                    instruments.add(calculations.encode(merge.instrument(), merge::forEachOfDay));
                }
            }
            days.add(new ResultWriter(into, calculations).write(day.getKey(), instruments.iterator()));
        }
        return new Computed(reports, days);
    }

    @Override
    public long build(CubeWriter cubes, StoreLayout layout, Path output) throws IOException {
        try (StoreWriter store = new StoreWriter(new LocalFolder(output), layout, Chunking.DEFAULT)) {
            Map<Integer, List<byte[]>> groups = new HashMap<>();
            for (DayResult day : cubes.days()) {
                cubes.writeMinutes(day, layout, store::putBytes);
                cubes.cut(
                        day,
                        (group, block) -> groups.computeIfAbsent(group, first -> new ArrayList<>())
                                .add(0, block));
            }
            for (var group : groups.entrySet()) {
                cubes.join(group.getKey(), group.getValue(), layout, store::putBytes);
            }
            return store.commit().keys();
        }
    }
}
