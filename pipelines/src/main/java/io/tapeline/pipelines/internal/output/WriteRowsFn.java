package io.tapeline.pipelines.internal.output;

import io.tapeline.indicators.internal.Row;
import io.tapeline.pipelines.internal.calc.Results;
import io.tapeline.pipelines.internal.calc.SliceMerge;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Calculates each instrument's rows, writes them straight to a staged file, and emits the {@link Segment} they fill.
 *
 * <p>Rows never become Beam elements.
 */
public final class WriteRowsFn<R extends Row> extends DoFn<KV<String, Iterable<Block>>, Block> {
    private static final long serialVersionUID = 1;

    private final Results<R, ?> results;
    private final Format format;
    private final String folder;
    private transient @Nullable Output<R> output;

    private record Output<R extends Row>(Shard shard, RecordWriter<RowWriters.Line<R>> rows) {}

    public WriteRowsFn(Results<R, ?> results, Format format, String folder) {
        this.results = results;
        this.format = format;
        this.folder = folder;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
        Output<R> open = output == null ? open() : output;
        long offset = open.shard.length();
        AtomicLong count = new AtomicLong();
        try (SliceMerge merge = new SliceMerge(context.element().getValue())) {
            merge.calculate(results.calculation(), row -> {
                open.rows.accept(new RowWriters.Line<>(merge.instrument(), row));
                count.setPlain(count.getPlain() + 1);
            });
            open.rows.flush();
            long length = open.shard.length() - offset;
            context.output(new Segment(merge.instrument(), open.shard.name(), offset, length, count.get()).pack());
        }
    }

    private Output<R> open() throws IOException {
        Shard shard = new Shard(folder);
        output = new Output<>(shard, RowWriters.open(results, format, shard.stream()));
        output.rows.flush();
        return output;
    }

    @FinishBundle
    public void finish() throws IOException {
        Output<R> open = output;
        output = null;
        if (open != null) {
            open.shard.close();
        }
    }

    @Teardown
    public void abandon() throws IOException {
        finish();
    }
}
