package com.example;

import io.tapeline.pipelines.TradeIO;
import io.tapeline.pipelines.Vwap;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.ZoneId;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** The closing VWAP of large trades alone: Tapeline's transforms, with a step of our own between them. */
public final class BlockTrades {
    private static final BigDecimal SMALLEST_BLOCK = BigDecimal.valueOf(1_000);

    private BlockTrades() {}

    /** Takes a folder of Euronext day files, and the file to write. */
    public static void main(String[] args) {
        Pipeline pipeline = Pipeline.create();
        report(pipeline, args[0]).apply(TextIO.write().to(args[1]).withoutSharding());
        pipeline.run().waitUntilFinish();
    }

    static PCollection<String> report(Pipeline pipeline, String input) {
        return pipeline.apply(TradeIO.read(input))
                .apply(Filter.by(trade -> trade.getVolume().compareTo(SMALLEST_BLOCK) >= 0))
                .apply(Vwap.at(LocalTime.of(17, 35))
                        .withZone(ZoneId.of("Europe/Paris"))
                        .withDecimals(2))
                .apply(MapElements.into(TypeDescriptors.strings())
                        .via(point -> point.getInstrument() + " " + point.getDate() + " "
                                + point.getVwap().setScale(2)));
    }
}
