package io.tapeline.transforms.internal.calc;

import io.tapeline.indicators.internal.Calculation;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.Sums;
import io.tapeline.transforms.internal.Bounded;
import io.tapeline.transforms.internal.PermanentFailure;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Brings each instrument's sums together, puts them in time order, and makes elements of them. */
public final class Calculate<T> extends PTransform<PCollection<Sums>, PCollection<T>> {
    private static final long serialVersionUID = 1;
    private final CalculateFn<T> calculate;
    private final Coder<T> coder;
    private final SerializableFunction<Sums, String> key;

    /** What is made of one group's slices. */
    public abstract static class CalculateFn<T> extends DoFn<KV<String, Iterable<Sums>>, T> {
        private static final long serialVersionUID = 1;
        private final List<String> slicings;

        protected CalculateFn(List<Calculation<?>> calculations) {
            slicings = calculations.stream().map(Calculation::slices).toList();
        }

        protected abstract void calculate(SliceMerge slices, Consumer<T> output) throws IOException;

        @ProcessElement
        public void process(ProcessContext context) throws IOException {
            try (SliceMerge slices = new SliceMerge()) {
                for (Sums sums : context.element().getValue()) {
                    slices.add(sums.slicesFor(slicings));
                }
                calculate(slices, context::output);
            } catch (BadInputException e) {
                throw PermanentFailure.of(e);
            }
        }
    }

    private Calculate(CalculateFn<T> calculate, Coder<T> coder, SerializableFunction<Sums, String> key) {
        this.calculate = calculate;
        this.coder = coder;
        this.key = key;
    }

    public static <T> Calculate<T> byInstrument(CalculateFn<T> calculate, Coder<T> coder) {
        return new Calculate<>(calculate, coder, Sums::instrument);
    }

    public static <T> Calculate<T> byInstrumentAndDay(CalculateFn<T> calculate, Coder<T> coder) {
        return new Calculate<>(calculate, coder, sums -> sums.date() + sums.instrument());
    }

    @Override
    public PCollection<T> expand(PCollection<Sums> sums) {
        return Bounded.inOneWindow(sums)
                .apply("By instrument", WithKeys.of(key))
                .setCoder(KvCoder.of(StringUtf8Coder.of(), Sums.coder()))
                .apply("Group", GroupByKey.create())
                .apply("Calculate", ParDo.of(calculate))
                .setCoder(coder);
    }
}
