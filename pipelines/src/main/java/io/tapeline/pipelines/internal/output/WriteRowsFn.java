package io.tapeline.pipelines.internal.output;

import io.tapeline.indicators.Row;
import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.calc.Results;
import io.tapeline.pipelines.internal.calc.SliceMerge;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Calculates each instrument's rows, writes them straight to a staged file, and emits the {@link Segment} they fill.
 *
 * <p>Rows never become Beam elements. Each bundle has a file of its own, so one from a failed attempt is never named.
 */
public final class WriteRowsFn<R extends Row> extends DoFn<KV<String, Iterable<Block>>, Block> {
    private static final long serialVersionUID = 1;

    private final Results<R, ?> results;
    private final Format format;
    private final String folder;
    private transient @Nullable Shard<R> shard;

    private record Shard<R extends Row>(String name, CountingOutputStream out, RecordWriter<RowWriters.Line<R>> rows) {}

    public WriteRowsFn(Results<R, ?> results, Format format, String folder) {
        this.results = results;
        this.format = format;
        this.folder = folder;
    }

    @ProcessElement
    public void process(ProcessContext context) throws IOException {
        Shard<R> open = shard == null ? openShard() : shard;
        long offset = open.out.getByteCount();
        AtomicLong count = new AtomicLong();
        try (SliceMerge merge = new SliceMerge(context.element().getValue())) {
            merge.calculate(results.calculation(), row -> {
                open.rows.accept(new RowWriters.Line<>(merge.instrument(), row));
                count.setPlain(count.getPlain() + 1);
            });
            open.rows.flush();
            long length = open.out.getByteCount() - offset;
            context.output(new Segment(merge.instrument(), open.name, offset, length, count.get()).pack());
        }
    }

    private Shard<R> openShard() throws IOException {
        String name = UUID.randomUUID().toString();
        CountingOutputStream out = new CountingOutputStream(Locations.write(folder + "/" + name));
        shard = new Shard<>(name, out, RowWriters.open(results, format, out));
        shard.rows.flush();
        return shard;
    }

    @FinishBundle
    public void finish() throws IOException {
        Shard<R> open = shard;
        shard = null;
        if (open != null) {
            open.out.close();
        }
    }

    @Teardown
    public void abandon() throws IOException {
        finish();
    }
}
