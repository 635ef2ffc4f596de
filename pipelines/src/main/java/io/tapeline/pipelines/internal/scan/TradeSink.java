package io.tapeline.pipelines.internal.scan;

import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.schemas.Trade;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;

/** Makes a {@link Trade} of every tick, for pipelines that want the trades themselves. */
public final class TradeSink implements TickSink {
    private final Consumer<Trade> trades;

    /** Opens trade sinks on workers. */
    public record Factory() implements TickSink.Factory<Trade> {
        @Override
        public TickSink open(Consumer<Trade> trades) {
            return new TradeSink(trades);
        }

        @Override
        public Coder<Trade> coder() {
            return AvroCoder.specific(Trade.class);
        }
    }

    private TradeSink(Consumer<Trade> trades) {
        this.trades = trades;
    }

    /** Decimals get the schema's scale now, so that a trade equals itself after a trip through its coder. */
    @Override
    public Lane lane(String instrument) {
        return (tick, day, currency) -> trades.accept(new Trade(
                instrument,
                Nanos.toInstant(tick.time),
                tick.price.value().setScale(Tick.MAX_SCALE),
                tick.volume.value().setScale(Tick.MAX_SCALE),
                currency.isEmpty() ? null : currency,
                tick.sequence));
    }

    @Override
    public void flush() {}
}
