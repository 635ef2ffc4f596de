package io.tapeline.pipelines;

import io.tapeline.pipelines.internal.job.Source;
import io.tapeline.pipelines.internal.layout.Layout;
import io.tapeline.pipelines.internal.layout.Layouts;
import io.tapeline.pipelines.internal.scan.NumberRejects;
import io.tapeline.pipelines.internal.scan.Scan;
import io.tapeline.pipelines.internal.scan.ScanFiles;
import io.tapeline.pipelines.internal.scan.TradeSink;
import io.tapeline.schemas.RejectedLine;
import io.tapeline.schemas.Trade;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.apache.beam.sdk.values.PValue;
import org.apache.beam.sdk.values.TupleTag;
import org.jspecify.annotations.Nullable;

/**
 * Reads trade files, with their cancellations and amendments applied.
 *
 * <pre>{@code
 * PCollection<Trade> trades = pipeline.apply(TradeIO.read("/data/2010").withLayout("mifid"));
 * }</pre>
 *
 * <p>Files are listed, and their first lines read, while the pipeline is built. The output is bounded, in the global
 * window and in no order; a trade's time is its field, and not its Beam timestamp. A file of bars gives each bar as one
 * trade at its close. A correction to a day that was not read gives nothing.
 */
public final class TradeIO {
    private TradeIO() {}

    /** Reads files, folders or globs, local or {@code hdfs://}, plain or compressed, in the layout {@code euronext}. */
    public static ReadTrades read(String... paths) {
        if (paths.length == 0) {
            throw new IllegalArgumentException("give at least one file, folder or glob");
        }
        return new ReadTrades(List.of(paths), Layouts.load(Layouts.DEFAULT), null, List.of());
    }

    /** Fails the pipeline at a bad line, with a {@link BadInputException} that names it. */
    public static final class ReadTrades extends PTransform<PBegin, PCollection<Trade>> {
        private static final long serialVersionUID = 1;

        private final List<String> paths;
        private final Layout layout;
        private final @Nullable ZoneId zone;
        private final List<String> instruments;

        private ReadTrades(List<String> paths, Layout layout, @Nullable ZoneId zone, List<String> instruments) {
            this.paths = paths;
            this.layout = layout;
            this.zone = zone;
            this.instruments = instruments;
        }

        /** Takes a preset's name or the path of a layout file. */
        public ReadTrades withLayout(String nameOrPath) {
            return new ReadTrades(paths, Layouts.load(nameOrPath), zone, instruments);
        }

        /** Sets the exchange's zone, in place of the layout's. */
        public ReadTrades withZone(ZoneId exchange) {
            return new ReadTrades(paths, layout, exchange, instruments);
        }

        /** Keeps only these instruments, in any letter case. With none, it keeps all. */
        public ReadTrades withInstruments(String... names) {
            return new ReadTrades(paths, layout, zone, List.of(names));
        }

        /** Goes on past bad lines, and gives them as a second output. */
        public PTransform<PBegin, TradesAndRejects> withRejects() {
            return new ReadWithRejects(this);
        }

        private Scan scan() {
            return new Source(paths, layout.inZone(zone), instruments).scan();
        }

        @Override
        public PCollection<Trade> expand(PBegin begin) {
            return ScanFiles.apply(begin, scan(), new TradeSink.Factory()).elements();
        }
    }

    private static final class ReadWithRejects extends PTransform<PBegin, TradesAndRejects> {
        private static final long serialVersionUID = 1;

        private final ReadTrades read;

        ReadWithRejects(ReadTrades read) {
            this.read = read;
        }

        @Override
        public TradesAndRejects expand(PBegin begin) {
            Scan scan = read.scan().withMaxRejects(Long.MAX_VALUE);
            ScanFiles.Output<Trade> output = ScanFiles.apply(begin, scan, new TradeSink.Factory());
            return new TradesAndRejects(output.elements(), output.tallies().apply(new NumberRejects(scan)));
        }
    }

    /** The trades, and each line that could not be read, with its file and number. */
    public static final class TradesAndRejects implements POutput {
        private final PCollection<Trade> trades;
        private final PCollection<RejectedLine> rejects;

        private TradesAndRejects(PCollection<Trade> trades, PCollection<RejectedLine> rejects) {
            this.trades = trades;
            this.rejects = rejects;
        }

        public PCollection<Trade> trades() {
            return trades;
        }

        public PCollection<RejectedLine> rejects() {
            return rejects;
        }

        @Override
        public Pipeline getPipeline() {
            return trades.getPipeline();
        }

        @Override
        public Map<TupleTag<?>, PValue> expand() {
            return Map.of(new TupleTag<>("trades"), trades, new TupleTag<>("rejects"), rejects);
        }

        @Override
        public void finishSpecifyingOutput(String name, PInput input, PTransform<?, ?> transform) {}
    }
}
