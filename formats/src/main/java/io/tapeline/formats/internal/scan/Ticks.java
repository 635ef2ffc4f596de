package io.tapeline.formats.internal.scan;

import io.tapeline.formats.internal.layout.NumberStyle;
import io.tapeline.formats.internal.layout.Rejection;
import io.tapeline.formats.internal.layout.RowParser;
import io.tapeline.indicators.internal.Nanos;
import io.tapeline.indicators.internal.Text;
import io.tapeline.indicators.internal.Tick;
import io.tapeline.schemas.Bar;
import io.tapeline.schemas.RejectReason;
import io.tapeline.schemas.Trade;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;

/** Turns other people's Avro records into ticks, holding them to the same rules as lines of a file. */
public final class Ticks {
    private Ticks() {}

    public static Tick of(Trade trade) throws Rejection {
        return Tick.trade(
                time(trade.getTime()), trade.getSequence(), price(trade.getPrice()), volume(trade.getVolume()));
    }

    public static Tick of(Bar bar) throws Rejection {
        var parts = new Tick.BarParts(
                price(bar.getOpen()), price(bar.getHigh()), price(bar.getLow()), bar.getNotional(), bar.getCount());
        BigDecimal close = price(bar.getClose());
        RowParser.requireOrdered(parts, close);
        return Tick.bar(time(bar.getTime()), 0, close, volume(bar.getVolume()), parts);
    }

    private static long time(Instant time) throws Rejection {
        int year = time.atOffset(ZoneOffset.UTC).getYear();
        if (year < Nanos.FIRST_YEAR || year > Nanos.LAST_YEAR) {
            throw new Rejection(
                    RejectReason.BAD_TIME,
                    "the time " + time + " is not in the years " + Nanos.FIRST_YEAR + " to " + Nanos.LAST_YEAR);
        }
        return Nanos.of(time);
    }

    /** Avro pads a decimal to its schema's scale, which would overflow every product. */
    private static BigDecimal price(BigDecimal price) throws Rejection {
        return NumberStyle.limited("price", price, RejectReason.BAD_PRICE).stripTrailingZeros();
    }

    private static BigDecimal volume(BigDecimal volume) throws Rejection {
        if (volume.signum() < 0) {
            throw new Rejection(RejectReason.BAD_VOLUME, "the volume " + Text.number(volume) + " is negative");
        }
        return NumberStyle.limited("volume", volume, RejectReason.BAD_VOLUME).stripTrailingZeros();
    }
}
