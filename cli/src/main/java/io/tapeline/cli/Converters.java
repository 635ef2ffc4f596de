package io.tapeline.cli;

import io.tapeline.indicators.Spans;
import io.tapeline.pipelines.internal.job.RejectLimit;
import io.tapeline.pipelines.internal.layout.TimeParser;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** Reads option values into their types, once, at the edge. */
final class Converters {
    private Converters() {}

    static void register(CommandLine line) {
        register(line, Duration.class, Spans::parse);
        register(line, LocalTime.class, TimeParser::timeOfDay);
        register(line, LocalDate.class, TimeParser::typedDate);
        register(line, ZoneId.class, Converters::zone);
        register(line, RejectLimit.class, RejectLimit::parse);
    }

    private static <T> void register(CommandLine line, Class<T> type, Function<String, T> reader) {
        line.registerConverter(type, text -> {
            try {
                return reader.apply(text.strip());
            } catch (IllegalArgumentException refused) {
                throw new TypeConversionException(String.valueOf(refused.getMessage()));
            }
        });
    }

    private static ZoneId zone(String name) {
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findAny()
                    .orElse(name));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "'" + name + "' is not a zone; write one such as Europe/Paris or UTC", e);
        }
    }
}
