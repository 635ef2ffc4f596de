package io.tapeline.pipelines.internal.stream;

import static java.util.Objects.requireNonNull;

import io.tapeline.formats.internal.layout.ParsedLine;
import io.tapeline.formats.internal.layout.RowKind;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final Map<List<String>, JsonValues> withIds = new HashMap<>();
    private final List<Replayed> run = new ArrayList<>();
    private final ZoneId zone;
    private final Consumer<Replayed.Run> runs;

    static Sinks<Replayed.Run> sinks(ZoneId zone) {
        return new Sinks<>(runs -> new ReplayRuns(zone, runs), SerializableCoder.of(Replayed.Run.class));
    }

    ReplayRuns(ZoneId zone, Consumer<Replayed.Run> runs) {
        this.zone = zone;
        this.runs = runs;
    }

    @Override
    public Series series(String instrument) {
        return (tick, currency) -> add(new Replayed(tick.time, tick.sequence, instrument, false, json(tick, currency)));
    }

    /** Takes a trade that a correction may name, or a correction. */
    void addWithId(ParsedLine.Entry line) {
        Tick tick = line.tick();
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("timestamp", Text.time(tick.time, zone));
        if (line.kind() != RowKind.CANCELLATION) {
            fields.put("price", tick.price.value());
            fields.put("volume", tick.volume.value());
            fields.put("currency", line.currency());
            fields.put("trade_class", tick.tradeClass == TradeClass.ORDINARY ? "" : tick.tradeClass.toString());
            Optional.ofNullable(tick.auction.marked()).ifPresent(marked -> fields.put("closing_auction", marked));
        }
        fields.put("id", line.id());
        fields.put("venue", line.venue());
        fields.put("action", line.kind() == RowKind.TRADE ? "" : line.kind() == RowKind.AMENDMENT ? "amend" : "cancel");
        fields.values().removeIf(""::equals);
        byte[] value = withIds.computeIfAbsent(List.copyOf(fields.keySet()), JsonValues::new)
                .of(new ArrayList<>(fields.values()));
        // MiFID II publishes a change as a cancellation and an amendment together, which apply in that order.
        long published = line.published() + (line.kind() == RowKind.AMENDMENT ? 1 : 0);
        add(new Replayed(Math.max(tick.time, published), tick.sequence, line.instrument(), true, value));
    }

    private void add(Replayed record) {
        run.add(record);
        if (run.size() == SORTED_AT_ONCE) {
            flush();
        }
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
