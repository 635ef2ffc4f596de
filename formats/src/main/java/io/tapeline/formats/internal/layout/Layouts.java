package io.tapeline.formats.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tapeline.formats.internal.Phrases;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Finds a layout by a preset's name or a file's path. */
public final class Layouts {
    public static final String DEFAULT = "euronext";

    /** From the most particular to the least, which is the order to suggest them in. */
    static final List<String> PRESETS = List.of(DEFAULT, "mifid", "ohlcv", "csv", "parquet", "json-lines");

    private static final int MAX_BYTES = 1 << 16;

    private Layouts() {}

    /** Throws an {@link IllegalArgumentException} if there is no such layout, or its file is at fault. */
    public static Layout load(String nameOrPath) {
        return LayoutParser.parse(nameOrPath, text(nameOrPath));
    }

    /** The layout file itself. */
    public static String text(String nameOrPath) {
        String preset = nameOrPath.toLowerCase(Locale.ROOT);
        if (!PRESETS.contains(preset) && !Files.isRegularFile(Path.of(nameOrPath))) {
            throw new IllegalArgumentException("layout '" + nameOrPath + "' is neither a file nor one of "
                    + String.join(", ", PRESETS) + "; the nearest is " + Spelling.nearest(preset, PRESETS));
        }
        try (InputStream in = PRESETS.contains(preset)
                ? requireNonNull(Layouts.class.getResourceAsStream("/io/tapeline/formats/layouts/" + preset + ".yaml"))
                : Files.newInputStream(Path.of(nameOrPath))) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IllegalArgumentException(nameOrPath + " is over 64 KB, which is too large for a layout");
            }
            return new String(bytes, UTF_8);
        } catch (IOException e) {
            throw new IllegalArgumentException("cannot read the layout: " + Phrases.describe(e), e);
        }
    }
}
