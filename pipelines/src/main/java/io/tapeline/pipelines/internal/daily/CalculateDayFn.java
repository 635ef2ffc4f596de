package io.tapeline.pipelines.internal.daily;

import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.Calculator;
import io.tapeline.indicators.internal.Day;
import io.tapeline.indicators.internal.VwapRow;
import io.tapeline.pipelines.internal.calc.SliceMerge;
import io.tapeline.pipelines.internal.output.Shard;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Turns one instrument's slices of one day into a {@link Piece}. Each bundle stages a file of its own. */
final class CalculateDayFn extends DoFn<KV<String, Iterable<Block>>, Block> {
    private static final long serialVersionUID = 1;

    private final DailyCalculations calculations;
    private final String folder;
    private transient @Nullable Shard shard;

    CalculateDayFn(DailyCalculations calculations, String folder) {
        this.calculations = calculations;
        this.folder = folder;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
        Calculator<VwapRow> vwap = calculations.vwap().start();
        Calculator<BarRow> byMinute = calculations.minutes().start();
        Calculator<BarRow> byDay = calculations.wholeDay().start();
        List<VwapRow> vwaps = new ArrayList<>();
        List<BarRow> minutes = new ArrayList<>();
        List<BarRow> days = new ArrayList<>();
        AtomicLong trades = new AtomicLong();
        try (SliceMerge merge = new SliceMerge(context.element().getValue())) {
            merge.forEach(false, slice -> {
                trades.addAndGet(slice.count());
                vwap.add(slice, vwaps::add);
                byMinute.add(slice, minutes::add);
                byDay.add(slice, days::add);
            });
            vwap.finish(vwaps::add);
            byMinute.finish(minutes::add);
            byDay.finish(days::add);

            String instrument = merge.instrument();
            ZoneId zone = calculations.zone();
            BarRow whole = days.get(0);
            LocalDate date = Day.containing(whole.time(), zone).date();
            Piece.Extent staged = stage(CubeBytes.minutes(instrument, zone, date, minutes));
            byte[] day = CubeBytes.day(instrument, zone, date, vwaps, whole);
            context.output(new Piece(date, instrument, trades.get(), day, CubeBytes.undated(whole), staged).pack());
        }
    }

    private Piece.Extent stage(byte[] bytes) throws IOException {
        if (shard == null) {
            shard = new Shard(folder);
        }
        var extent = new Piece.Extent(shard.name(), shard.length(), bytes.length);
        shard.stream().write(bytes);
        return extent;
    }

    @FinishBundle
    public void finish() throws IOException {
        Shard open = shard;
        shard = null;
        if (open != null) {
            open.close();
        }
    }

    @Teardown
    public void abandon() throws IOException {
        finish();
    }
}
