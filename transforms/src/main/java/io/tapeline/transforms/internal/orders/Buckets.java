package io.tapeline.transforms.internal.orders;

import io.tapeline.transforms.internal.calc.Calculate;
import java.io.Serializable;
import org.apache.beam.sdk.Pipeline;

/** Spreads names over a fixed number of keys. */
record Buckets(int count) implements Serializable {
    static Buckets of(Pipeline pipeline) {
        return new Buckets(Calculate.wantsFewKeys(pipeline) ? 4 : 509);
    }

    int of(String name) {
        return Math.floorMod(name.hashCode(), count);
    }
}
