package io.tapeline.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;

/** Real market files and peers' output, which may not be copied into this repository. */
public final class ReferenceData {
    /** Reads the real TAQ day, with its conditions. */
    public static final String TAQ_LAYOUT = """
            zone: America/New_York
            instrument: SYMBOL
            time: TIME
            price: PRICE
            volume: SIZE
            keep: {CORR: 0}
            conditions:
              column: COND
              codes: characters
              skip: [M, Q, "9"]
              volume-only: [B, C, H, I, N, R, T, U, V, W, "7"]
              not-open-or-close: [G, P, Z, "4"]
              closing-auction: ["6"]
            """;

    private static final String VARIABLE = "TAPELINE_REFERENCE_DATA";

    private ReferenceData() {}

    /** Finds a file or folder such as {@code bars/IBM.csv}, or skips the calling test when there is no such data. */
    public static Path path(String relative) {
        String root = System.getenv(VARIABLE);
        if (root == null || root.isBlank()) {
            return abort(VARIABLE + " is not set");
        }
        Path path = Path.of(root, relative);
        if (!Files.exists(path)) {
            throw new IllegalStateException(VARIABLE + " is set, but " + path + " does not exist");
        }
        return path;
    }
}
