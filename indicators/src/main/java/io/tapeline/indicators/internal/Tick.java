package io.tapeline.indicators.internal;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One trade, or one ready-made bar whose price is its close. A reader fills the same instance for line after line. */
public final class Tick {
    /** Decimal places beyond this many are floating-point noise, and are rounded away on input. */
    public static final int MAX_SCALE = 12;

    /** The most digits before the decimal mark of a price or a volume. */
    public static final int MAX_WHOLE_DIGITS = 26;

    public final Amount price = new Amount();
    public final Amount volume = new Amount();
    public long time;

    /** Orders the ticks of one instant. */
    public long sequence;

    /** Null for a trade. */
    public @Nullable BarParts bar;

    /**
     * What a bar has beyond its close and volume.
     *
     * @param notional null when not given: the close then stands for the price of all the volume
     * @param trades null when not given
     */
    public record BarParts(
            BigDecimal open,
            BigDecimal high,
            BigDecimal low,
            @Nullable BigDecimal notional,
            @Nullable Long trades) {}

    public static Tick trade(long time, long sequence, BigDecimal price, BigDecimal volume) {
        Tick tick = new Tick();
        tick.time = time;
        tick.sequence = sequence;
        tick.price.set(price);
        tick.volume.set(volume);
        return tick;
    }

    public static Tick bar(long time, long sequence, BigDecimal close, BigDecimal volume, BarParts parts) {
        Tick tick = trade(time, sequence, close, volume);
        tick.bar = parts;
        return tick;
    }

    public void writeTrade(Packed.Writer out) {
        out.number(time);
        out.number(sequence);
        price.write(out);
        volume.write(out);
    }

    public static Tick readTrade(Packed.Reader in) {
        Tick tick = new Tick();
        tick.time = in.number();
        tick.sequence = in.number();
        tick.price.read(in);
        tick.volume.read(in);
        return tick;
    }
}
