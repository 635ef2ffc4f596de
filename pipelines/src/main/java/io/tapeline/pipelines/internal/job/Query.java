package io.tapeline.pipelines.internal.job;

import io.tapeline.formats.internal.output.Format;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.WarmUp;
import io.tapeline.indicators.internal.SliceTable;
import io.tapeline.pipelines.FileCounts;
import io.tapeline.pipelines.FormattedRows;
import io.tapeline.pipelines.Sums;
import io.tapeline.pipelines.TradeCalculation;
import io.tapeline.pipelines.TradeIO;
import io.tapeline.schemas.RejectedLine;
import io.tapeline.transforms.internal.read.CountLines;
import io.tapeline.transforms.internal.read.ListTrades;
import io.tapeline.transforms.internal.read.ReadFiles;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;

/** What a batch job makes of the trades of a scan. */
public interface Query {
    /** The rows, and an account of the lines that they were read from. */
    record Answer(PCollection<FormattedRows> rows, PCollection<FileCounts> counts, PCollection<RejectedLine> rejects) {}

    Answer apply(Pipeline pipeline, Source source, Scan scan, Format format);

    /** May prepare this process for reading, while an embedded runner starts. */
    default void warmUp(Scan scan) {}

    /** Reads, corrects, sums and calculates. */
    static Query of(TradeCalculation<?> calculation) {
        return new Query() {
            @Override
            public Answer apply(Pipeline pipeline, Source source, Scan scan, Format format) {
                TradeIO.SumsAndCounts read = pipeline.apply("Read, correct and sum", TradeIO.readSums(scan, calculation));
                PCollection<Sums> sums = source.readsFormerNames() ? read.sums().apply("Choose", Filter.by(source.wanted())) : read.sums();
                return new Answer(sums.apply("Calculate", calculation.fromSumsAs(format.name(), scan.mayLackPrices())), read.counts(), read.rejects());
            }

            @Override
            public void warmUp(Scan scan) { WarmUp.start(scan, new SliceTable(calculation.results().calculation(), sums -> {})); }
        };
    }

    /** The trades themselves, corrected. */
    static Query trades() {
        return (pipeline, source, scan, format) -> {
            var read = pipeline.apply("Read and correct", new ReadFiles<>(scan, ListTrades.sinks()));
            PCollectionTuple lines = read.tallies.apply("Count lines", new CountLines(scan));
            return new Answer(read.elements.apply("List", new ListTrades(scan.layout().market(), format)), lines.get(CountLines.COUNTS), lines.get(CountLines.REJECTS));
        };
    }
}
