package io.tapeline.transforms.internal.write;

import static java.util.Objects.requireNonNullElse;

import io.tapeline.transforms.internal.Bounded;
import io.tapeline.transforms.internal.Locations;
import org.apache.beam.sdk.coders.NullableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Writes sorted files into a folder, through {@code FileIO}, and emits their paths. Each appears whole, and replaces
 * any file of its name. One worker writes each file.
 */
public final class WriteSorted<T> extends PTransform<PCollection<T>, PCollection<KV<String, String>>> {
    private static final long serialVersionUID = 1;
    private final String folder;
    private final ValueProvider<String> temporary;
    private final SerializableFunction<T, String> fileName;
    private final String nameIfEmpty;
    private final SortingSink<T> sink;

    /**
     * Says where the elements go.
     *
     * @param folder with a slash at its end
     * @param temporary a folder on the same file system, as Beam names it
     * @param nameIfEmpty of the one file that is written when there are no elements
     */
    public WriteSorted(
            String folder,
            ValueProvider<String> temporary,
            SerializableFunction<T, String> fileName,
            String nameIfEmpty,
            SortingSink<T> sink) {
        this.folder = folder;
        this.temporary = temporary;
        this.fileName = fileName;
        this.nameIfEmpty = nameIfEmpty;
        this.sink = sink;
    }

    @Override
    @SuppressWarnings("deprecation") // Only unwindowed writes make an empty file, and remove their temporary folder.
    public PCollection<KV<String, String>> expand(PCollection<T> elements) {
        String otherwise = nameIfEmpty;
        String parent = folder;
        return Bounded.inOneWindow(elements)
                .apply(FileIO.<String, T>writeDynamic()
                        .by(fileName)
                        .withDestinationCoder(NullableCoder.of(StringUtf8Coder.of()))
                        .via(sink)
                        .withTempDirectory(temporary)
                        .withNaming(name -> (window, pane, shards, shard, compression) ->
                                Locations.escaped(parent + requireNonNullElse(name, otherwise)))
                        .withNumShards(1)
                        .withIgnoreWindowing())
                .getPerDestinationOutputFilenames();
    }
}
