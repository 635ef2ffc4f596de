package io.tapeline.pipelines.internal.scan;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * The numbers of a scan's batches, as a source with one split for each.
 *
 * <p>Runners hand out a source's splits as workers fall idle. {@code Create} and a reshuffle would deal them all out in
 * advance, and the slowest worker would then set the pace.
 */
final class BatchNumbers extends BoundedSource<Integer> {
    private static final long serialVersionUID = 1;

    private final int from;
    private final int to;
    private final long bytesEach;

    BatchNumbers(int from, int to, long bytesEach) {
        this.from = from;
        this.to = to;
        this.bytesEach = bytesEach;
    }

    @Override
    public List<BatchNumbers> split(long desiredBundleSizeBytes, PipelineOptions options) {
        return IntStream.range(from, to)
                .mapToObj(number -> new BatchNumbers(number, number + 1, bytesEach))
                .toList();
    }

    @Override
    public long getEstimatedSizeBytes(PipelineOptions options) {
        return (to - from) * bytesEach;
    }

    @Override
    public Coder<Integer> getOutputCoder() {
        return VarIntCoder.of();
    }

    @Override
    public BoundedReader<Integer> createReader(PipelineOptions options) {
        return new BoundedReader<>() {
            private int current = from - 1;

            @Override
            public boolean start() {
                return advance();
            }

            @Override
            public boolean advance() {
                return ++current < to;
            }

            @Override
            public Integer getCurrent() {
                return current;
            }

            @Override
            public BoundedSource<Integer> getCurrentSource() {
                return BatchNumbers.this;
            }

            @Override
            public void close() {}
        };
    }
}
