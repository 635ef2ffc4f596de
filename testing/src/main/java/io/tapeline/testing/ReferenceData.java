package io.tapeline.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.nio.file.Files;
import java.nio.file.Path;

/** Real market files and peers' output, which may not be copied into this repository. */
public final class ReferenceData {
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
