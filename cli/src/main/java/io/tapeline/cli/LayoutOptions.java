package io.tapeline.cli;

import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.layout.Layouts;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** How files are to be read. */
final class LayoutOptions {
    @Option(
            names = "--layout",
            paramLabel = "NAME|FILE",
            description = "euronext (the default), csv, ohlcv, mifid, or a layout file.")
    private String layout = Layouts.DEFAULT;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The exchange's zone, such as Europe/Paris. Default: the layout's, or else UTC.")
    private @Nullable ZoneId zone;

    Layout layout(CommandSpec command) {
        return Errors.asUsage(command, () -> Layouts.load(layout).inZone(zone));
    }
}
