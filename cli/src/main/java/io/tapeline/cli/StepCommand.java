package io.tapeline.cli;

import io.tapeline.pipelines.internal.BadOptionException;
import io.tapeline.workflows.internal.flow.Parameters;
import io.tapeline.workflows.internal.step.Steps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "step", hidden = true, description = "Runs one job of a flow. Azkaban calls this.")
final class StepCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @CommandLine.Parameters(index = "0", paramLabel = "FLOW")
    private String flow = "";

    @CommandLine.Parameters(index = "1", paramLabel = "JOB")
    private String job = "";

    StepCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        String properties = System.getenv().getOrDefault("JOB_PROP_FILE", "");
        Errors.require(command, !properties.isEmpty(), "a step runs inside a flow; use 'tapeline daily'");
        try {
            Steps.run(flow, job, Parameters.read(Path.of(properties)), terminal.err()::println);
            return ExitCode.OK;
        } catch (BadOptionException mistake) {
            terminal.err().println("tapeline: " + mistake.getMessage());
            return ExitCode.USAGE;
        } catch (IOException | UncheckedIOException failure) {
            boolean verbose = command.root().commandLine().getParseResult().hasMatchedOption("--verbose");
            int status = Errors.failure(failure, command.commandLine(), verbose);
            return Steps.isWorthRetrying(failure) ? Steps.WORTH_RETRYING : Math.max(status, ExitCode.SOFTWARE);
        }
    }
}
