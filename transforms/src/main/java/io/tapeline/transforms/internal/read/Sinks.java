package io.tapeline.transforms.internal.read;

import io.tapeline.formats.internal.scan.WholeBars;
import io.tapeline.indicators.internal.TickSink;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;

/** Says what elements a reader makes of its trades. */
public record Sinks<T>(Opener<T> opener, Coder<T> coder) implements Serializable {
    /** The same, but for failing at a bar that would straddle two. */
    public Sinks<T> guardedBy(WholeBars bars) {
        Opener<T> unguarded = opener;
        return new Sinks<>(elements -> bars.guard(unguarded.open(elements)), coder);
    }

    /** Makes a sink on a worker. */
    public interface Opener<T> extends Serializable {
        TickSink open(Consumer<T> elements);
    }
}
