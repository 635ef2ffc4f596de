package io.tapeline.pipelines.internal.stream;

import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.scan.TickSink;
import io.tapeline.pipelines.internal.wire.Block;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/** Turns a scan's ticks into JSON, and emits them in sorted runs, cut into blocks that {@link Replayed#merged} joins. */
final class ReplayRuns implements TickSink {
    private static final int RUN_RECORDS = 1 << 18;
    private static final int BLOCK_RECORDS = 512;

    private final JsonValues trades = new JsonValues(List.of("timestamp", "price", "volume", "currency"));
    private final JsonValues bars = new JsonValues(
            List.of("timestamp", "open", "high", "low", "close", "volume", "notional", "count", "currency"));
    private final List<Replayed> run = new ArrayList<>();
    private final Consumer<Block> blocks;

    /** Opens these sinks on workers. */
    record Factory() implements TickSink.Factory<Block> {
        @Override
        public TickSink open(Consumer<Block> blocks) {
            return new ReplayRuns(blocks);
        }

        @Override
        public Coder<Block> coder() {
            return Blocks.coder();
        }
    }

    private ReplayRuns(Consumer<Block> blocks) {
        this.blocks = blocks;
    }

    @Override
    public Lane lane(String instrument) {
        return (tick, day, currency) -> {
            run.add(new Replayed(tick.time, tick.sequence, instrument, json(tick, day.zone(), currency)));
            if (run.size() == RUN_RECORDS) {
                flush();
            }
        };
    }

    private byte[] json(Tick tick, ZoneId zone, String currency) {
        List<@Nullable Object> cells = new ArrayList<>();
        cells.add(Text.time(tick.time, zone));
        Tick.BarParts bar = tick.bar;
        if (bar == null) {
            Collections.addAll(cells, tick.price.value(), tick.volume.value());
        } else {
            Collections.addAll(cells, bar.open(), bar.high(), bar.low(), tick.price.value(), tick.volume.value());
            if (bar.notional() != null || bar.trades() != null || !currency.isEmpty()) {
                cells.add(bar.notional());
                cells.add(bar.trades());
            }
        }
        if (!currency.isEmpty()) {
            cells.add(currency);
        }
        return (bar == null ? trades : bars).of(cells);
    }

    @Override
    public void flush() {
        run.sort(Replayed.TIME_ORDER);
        for (int from = 0; from < run.size(); from += BLOCK_RECORDS) {
            Packed.Writer out = new Packed.Writer();
            run.subList(from, Math.min(run.size(), from + BLOCK_RECORDS)).forEach(record -> record.write(out));
            blocks.accept(Blocks.of(Replayed.blockOrder(run.get(from).time()), out));
        }
        run.clear();
    }
}
