package io.tapeline.cli;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How quotients and indicators are rounded. */
final class RoundingOptions {
    @Option(
            names = "--decimals",
            paramLabel = "N",
            description = "Round quotients and indicators to N places. Default: 10 significant digits.")
    private @Nullable Integer decimals;

    Optional<Integer> decimals() {
        return Optional.ofNullable(decimals);
    }
}
