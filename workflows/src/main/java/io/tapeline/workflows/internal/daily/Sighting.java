package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.transforms.internal.Locations;

/**
 * A file as it was found in the input.
 *
 * @param key its path below the input, less any suffix of compression. A file with another's key may replace it.
 */
record Sighting(String key, InputFile file, Checksums checksums) {
    String sha256() {
        return checksums.stored();
    }

    /** What decides its trades. A name can give a date or an instrument, but the folder gives nothing. */
    String identity() {
        return sha256() + "/" + Locations.name(key);
    }
}
