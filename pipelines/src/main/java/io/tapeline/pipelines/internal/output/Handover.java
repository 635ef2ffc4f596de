package io.tapeline.pipelines.internal.output;

import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.Locations;
import io.tapeline.pipelines.internal.Spool;
import io.tapeline.pipelines.internal.wire.Block;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** Brings a job's small findings back to the process that launched it, in their order, through one staged file. */
public final class Handover {
    private static final String NAME = "handover";

    private Handover() {}

    /** At least one block must come. Grouping makes the runner pass on those of successful attempts only. */
    public static void write(List<PCollection<Block>> findings, Staging staging) {
        PCollectionList.of(findings)
                .apply("All findings", Flatten.pCollections())
                .apply("One key", ParDo.of(new OneKeyFn()))
                .setCoder(Blocks.keyedCoder())
                .apply("Gather findings", GroupByKey.create())
                .apply("Hand over", ParDo.of(new WriteFn(staging.folder())));
    }

    public static void read(Staging staging, Consumer<Block> findings) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Locations.read(staging.file(NAME), 0)))) {
            while (in.readBoolean()) {
                findings.accept(new Block(in.readLong(), ByteBuffer.wrap(in.readNBytes(in.readInt()))));
            }
        }
    }

    private static final class OneKeyFn extends DoFn<Block, KV<String, Block>> {
        private static final long serialVersionUID = 1;

        @ProcessElement
        public void process(ProcessContext context) {
            context.output(KV.of("", context.element()));
        }
    }

    private static final class WriteFn extends DoFn<KV<String, Iterable<Block>>, Void> {
        private static final long serialVersionUID = 1;

        private final String folder;

        WriteFn(String folder) {
            this.folder = folder;
        }

        @ProcessElement
        public void process(ProcessContext context) throws IOException {
            try (Spool spool = new Spool();
                    DataOutputStream out = new DataOutputStream(Staging.write(folder, NAME))) {
                spool.addAll(context.element().getValue());
                for (Iterator<Block> blocks = spool.sorted(); blocks.hasNext(); ) {
                    Block block = blocks.next();
                    out.writeBoolean(true);
                    out.writeLong(block.getOrder());
                    out.writeInt(block.getBytes().remaining());
                    out.write(block.getBytes().array());
                }
                out.writeBoolean(false);
            }
        }
    }
}
