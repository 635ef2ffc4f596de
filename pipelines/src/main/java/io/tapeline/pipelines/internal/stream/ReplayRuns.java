package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNull;

import io.tapeline.indicators.internal.Auction;
import io.tapeline.indicators.internal.BarRow;
import io.tapeline.indicators.internal.Packed;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.indicators.internal.TickSink;
import io.tapeline.indicators.internal.TradeClass;
import io.tapeline.transforms.internal.read.Sinks;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.jspecify.annotations.Nullable;

/** Turns a scan's ticks into JSON, and emits them in short sorted runs, which {@link Replayed#merged} joins. */
final class ReplayRuns implements TickSink {
    private static final int SORTED_AT_ONCE = 1 << 18;
    private static final int RUN_RECORDS = 512;

    private final JsonValues trades =
            new JsonValues(List.of("timestamp", "price", "volume", "currency", "trade_class", "closing_auction"));
    private final JsonValues bars = new JsonValues(
            List.of("timestamp", "open", "high", "low", "close", "volume", "notional", "count", "currency"));
    private final List<Replayed> run = new ArrayList<>();
    private final ZoneId zone;
    private final Consumer<Replayed.Run> runs;

    static Sinks<Replayed.Run> sinks(ZoneId zone) {
        return new Sinks<>(runs -> new ReplayRuns(zone, runs), SerializableCoder.of(Replayed.Run.class));
    }

    private ReplayRuns(ZoneId zone, Consumer<Replayed.Run> runs) {
        this.zone = zone;
        this.runs = runs;
    }

    @Override
    public Series series(String instrument) {
        return (tick, currency) -> {
            run.add(new Replayed(tick.time, tick.sequence, instrument, json(tick, currency)));
            if (run.size() == SORTED_AT_ONCE) {
                flush();
            }
        };
    }

    private byte[] json(Tick tick, String currency) {
        List<@Nullable Object> cells = new ArrayList<>();
        cells.add(Text.time(tick.time, zone));
        Tick.BarParts bar = tick.bar;
        if (bar == null) {
            Collections.addAll(cells, tick.price.value(), tick.volume.value());
        } else {
            BarRow.Prices prices = requireNonNull(tick.barPrices());
            Collections.addAll(cells, prices.open(), prices.high(), prices.low(), prices.close(), tick.volume.value());
            if (bar.notional() != null || bar.trades() != null || !currency.isEmpty()) {
                cells.add(bar.notional());
                cells.add(bar.trades());
            }
        }
        if (bar == null && (tick.tradeClass != TradeClass.ORDINARY || tick.auction != Auction.BY_TIME)) {
            Collections.addAll(
                    cells, currency.isEmpty() ? null : currency, tick.tradeClass.toString(), tick.auction.marked());
        } else if (!currency.isEmpty()) {
            cells.add(currency);
        }
        return (bar == null ? trades : bars).of(cells);
    }

    @Override
    public void flush() {
        run.sort(Replayed.TIME_ORDER);
        for (int from = 0; from < run.size(); from += RUN_RECORDS) {
            Packed.Writer out = new Packed.Writer();
            run.subList(from, Math.min(run.size(), from + RUN_RECORDS)).forEach(record -> record.write(out));
            runs.accept(new Replayed.Run(run.get(from).time(), out.toArray()));
        }
        run.clear();
    }
}
