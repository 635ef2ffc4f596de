package io.tapeline.store.internal;

import java.util.Arrays;

/** A stored key and value, ordered as they lie in the files: by partition, then prefix, then key. */
final class Pair implements Comparable<Pair> {
    final int partition;
    final long prefix;
    final byte[] key;
    final byte[] value;

    Pair(int partition, long prefix, byte[] key, byte[] value) {
        this.partition = partition;
        this.prefix = prefix;
        this.key = key;
        this.value = value;
    }

    @Override
    public int compareTo(Pair other) {
        if (partition != other.partition) {
            return Integer.compare(partition, other.partition);
        }
        return prefix != other.prefix ? Long.compareUnsigned(prefix, other.prefix) : Arrays.compare(key, other.key);
    }
}
