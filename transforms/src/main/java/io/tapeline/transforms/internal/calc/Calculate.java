package io.tapeline.transforms.internal.calc;

import io.tapeline.indicators.internal.Actions;
import io.tapeline.indicators.internal.Calculation;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.Sums;
import io.tapeline.transforms.internal.Bounded;
import io.tapeline.transforms.internal.PermanentFailure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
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
import org.apache.commons.io.IOUtils;

/** Brings each instrument's sums together, puts them in time order, and makes elements of them. */
public final class Calculate<T> extends PTransform<PCollection<Sums>, PCollection<T>> {
    private static final long serialVersionUID = 1;
    private final CalculateFn<T> calculate;
    private final Coder<T> coder;

    /** What is made of one group's slices. */
    public abstract static class CalculateFn<T> extends DoFn<KV<String, Iterable<Sums>>, T> {
        private static final long serialVersionUID = 1;
        private final List<String> slicings;

        private final Actions actions;

        protected CalculateFn(List<Calculation<?>> calculations, Actions actions) {
            this.actions = actions;
            slicings = calculations.stream().map(Calculation::slices).toList();
        }

        /** Which sums are calculated together. */
        protected String groupOf(Sums sums) {
            return nameOf(sums);
        }

        private String nameOf(Sums sums) {
            return actions.newestName(sums.instrument(), sums.date());
        }

        protected abstract void calculate(SliceMerge slices, Consumer<T> output) throws IOException;

        @ProcessElement
        public void process(ProcessContext context) throws IOException {
            Map<String, SliceMerge> groups = new TreeMap<>();
            try {
                for (Sums sums : context.element().getValue()) {
                    groups.computeIfAbsent(groupOf(sums), first -> new SliceMerge(nameOf(sums)))
                            .add(sums.slicesFor(slicings));
                }
                for (SliceMerge slices : groups.values()) {
                    calculate(slices, context::output);
                }
            } catch (BadInputException e) {
                throw PermanentFailure.of(e);
            } finally {
                IOUtils.close(groups.values().toArray(SliceMerge[]::new));
            }
        }
    }

    public Calculate(CalculateFn<T> calculate, Coder<T> coder) {
        this.calculate = calculate;
        this.coder = coder;
    }

    @Override
    public PCollection<T> expand(PCollection<Sums> sums) {
        CalculateFn<T> groups = calculate;
        boolean fewKeys = wantsFewKeys(sums.getPipeline());
        SerializableFunction<Sums, String> key =
                some -> fewKeys ? Integer.toString(groups.groupOf(some).hashCode() & 3) : groups.groupOf(some);
        return Bounded.inOneWindow(sums)
                .apply("By instrument", WithKeys.of(key))
                .setCoder(KvCoder.of(StringUtf8Coder.of(), Sums.coder()))
                .apply("Group", GroupByKey.create())
                .apply("Calculate", ParDo.of(calculate))
                .setCoder(coder);
    }

    /** The direct runner makes a bundle of each key, and copies a whole file's rows for each bundle that adds to them. */
    public static boolean wantsFewKeys(Pipeline pipeline) {
        return pipeline.getOptions().getRunner().getSimpleName().equals("DirectRunner");
    }
}
