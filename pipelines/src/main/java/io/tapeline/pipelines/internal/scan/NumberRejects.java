package io.tapeline.pipelines.internal.scan;

import io.tapeline.pipelines.internal.Blocks;
import io.tapeline.pipelines.internal.Spool;
import io.tapeline.pipelines.internal.wire.Block;
import io.tapeline.schemas.RejectedLine;
import java.io.IOException;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Gives the rejected lines in a scan's tallies their line numbers, on the workers. */
public final class NumberRejects extends PTransform<PCollection<Block>, PCollection<RejectedLine>> {
    private static final long serialVersionUID = 1;

    private final Scan scan;

    public NumberRejects(Scan scan) {
        this.scan = scan;
    }

    @Override
    public PCollection<RejectedLine> expand(PCollection<Block> tallies) {
        return tallies.apply("By file", WithKeys.of(tally -> Range.fileOf(tally.getOrder())))
                .setCoder(KvCoder.of(VarIntCoder.of(), Blocks.coder()))
                .apply("Group", GroupByKey.create())
                .apply("Number", ParDo.of(new NumberFn(scan)))
                .setCoder(AvroCoder.specific(RejectedLine.class));
    }

    private static final class NumberFn extends DoFn<KV<Integer, Iterable<Block>>, RejectedLine> {
        private static final long serialVersionUID = 1;

        private final Scan scan;

        NumberFn(Scan scan) {
            this.scan = scan;
        }

        @ProcessElement
        public void process(ProcessContext context) throws IOException {
            try (Spool spool = new Spool()) {
                spool.addAll(context.element().getValue());
                spool.sorted().forEachRemaining(new Ledger(scan, context::output)::add);
            }
        }
    }
}
