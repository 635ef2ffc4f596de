package io.tapeline.cli;

import io.tapeline.indicators.internal.Cutoffs;
import io.tapeline.pipelines.TradeCalculation;
import io.tapeline.pipelines.Vwap;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** When the VWAP is wanted. */
final class VwapOptions implements CalculationOptions {
    @Option(
            names = "--at",
            split = ",",
            paramLabel = "TIME",
            description = "Times of day, each included in its VWAP. Default: 09:00:00,12:00:00,17:00:00.")
    private List<LocalTime> times = new ArrayList<>();

    @Option(
            names = "--every",
            paramLabel = "STEP",
            description = "A fixed step from midnight, such as 5m, in place of --at.")
    private @Nullable Duration step;

    @Mixin
    private final RoundingOptions rounding = new RoundingOptions();

    @Override
    public TradeCalculation<?> calculation(ZoneId zone) {
        if (step != null && !times.isEmpty()) {
            throw new IllegalArgumentException("give --at or --every, but not both");
        }
        List<LocalTime> at = times.isEmpty() ? Cutoffs.At.USUAL.times() : times;
        Vwap vwap = (step == null ? Vwap.at(at.toArray(LocalTime[]::new)) : Vwap.every(step)).withZone(zone);
        return rounding.decimals().map(vwap::withDecimals).orElse(vwap);
    }
}
