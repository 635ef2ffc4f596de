package io.tapeline.cli;

import io.tapeline.pipelines.internal.job.Source;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** Which trade files to read, and which of their instruments. */
final class SourceOptions {
    @Option(
            names = "--input",
            required = true,
            arity = "1..*",
            parameterConsumer = UpToNextOption.class,
            paramLabel = "PATH",
            description = "Files, folders or globs; local or hdfs://; plain, gzip, zstd, bzip2 or zip.")
    private List<String> paths = new ArrayList<>();

    @Mixin
    private final LayoutOptions layout = new LayoutOptions();

    @Option(
            names = {"--isin", "--instrument"},
            split = ",",
            paramLabel = "NAME",
            description = "Only these instruments. Default: all.")
    private List<String> instruments = new ArrayList<>();

    Source source(CommandSpec command) {

        return new Source(paths, layout.layout(command), instruments);
    }
}
