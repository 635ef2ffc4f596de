package io.tapeline.pipelines;

import io.tapeline.pipelines.internal.calc.Calculate;
import io.tapeline.pipelines.internal.calc.Results;
import io.tapeline.schemas.Bar;
import org.apache.avro.specific.SpecificRecord;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/** A calculation whose input is bars. */
final class FromBars<A extends SpecificRecord> extends PTransform<PCollection<Bar>, PCollection<A>> {
    private static final long serialVersionUID = 1;

    private final Results<?, A> results;

    FromBars(Results<?, A> results) {
        this.results = results;
    }

    @Override
    public PCollection<A> expand(PCollection<Bar> bars) {
        return Calculate.fromBars(bars, results);
    }
}
