package io.tapeline.cli;

import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.indicators.internal.Actions;
import io.tapeline.pipelines.internal.Scratch;
import io.tapeline.pipelines.internal.job.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Which trade files to read, and which of their instruments. */
final class SourceOptions implements Closeable {
    @Option(
            names = "--input",
            required = true,
            arity = "1..*",
            parameterConsumer = UpToNextOption.class,
            paramLabel = "PATH",
            description =
                    "Files, folders or globs, local, hdfs:// or s3://; or - for standard input. Parquet, Avro, or CSV"
                            + " or JSON lines, plain or in gzip, zstd, bzip2 or zip.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--stdin-name",
            paramLabel = "NAME",
            description = "A file name for standard input, where a layout takes the date or the instrument from it.")
    private String stdinName = "stdin";

    @Mixin
    private final LayoutOptions layout = new LayoutOptions();

    @Option(
            names = {"--isin", "--instrument"},
            split = ",",
            paramLabel = "NAME",
            description = "Only these instruments. Default: all.")
    private List<String> instruments = new ArrayList<>();

    private @Nullable Scratch saved;

    /** Reads standard input to its end, if that is asked for. It is kept until this is closed. */
    Source source(CommandSpec command, Actions actions) throws IOException {
        Layout chosen = layout.layout(command);
        List<String> files = new ArrayList<>(paths);
        if (files.removeIf(StandardInput.PATH::equals)) {
            if (stdinName.contains("/") || stdinName.matches("\\.{0,2}")) {
                throw new ParameterException(
                        command.commandLine(),
                        "--stdin-name takes a file's name, such as 20100104.txt, with no folder");
            }
            saved = new Scratch();
            files.add(StandardInput.save(System.in, saved.folder(), stdinName));
        }
        return new Source(files, chosen, instruments, actions);
    }

    @Override
    public void close() throws IOException {
        if (saved != null) {
            saved.close();
        }
    }
}
