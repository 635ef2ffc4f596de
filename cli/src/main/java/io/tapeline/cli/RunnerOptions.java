package io.tapeline.cli;

import io.tapeline.pipelines.internal.Runners;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.UnmatchedArgumentException;

/** The choice of runner. Any {@code --name=value} that the command does not know goes to Beam. */
@Command(footer = "%nAny Beam option can be given as --name=value, such as --flinkMaster=host:8081.")
final class RunnerOptions {
    private static final Pattern BEAM_OPTION = Pattern.compile("--[a-z][A-Za-z0-9]*=.*", Pattern.DOTALL);

    @Option(
            names = "--runner",
            paramLabel = "NAME",
            description =
                    "flink, direct, portable with --jobEndpoint=HOST:PORT, or any Beam runner on the class path. Default: Flink, inside this process, on all cores.")
    private String runner = "flink";

    /** Lets each command that has these options, however deeply mixed in, take arguments that it does not know. */
    static void admitBeamOptions(CommandLine command) {
        command.getCommandSpec()
                .parser()
                .unmatchedArgumentsAllowed(command.getCommandSpec().findOption("--runner") != null);
        command.getSubcommands().values().forEach(RunnerOptions::admitBeamOptions);
    }

    Runners runners(CommandSpec command) {
        List<String> others = command.commandLine().getUnmatchedArguments();
        if (!mistyped(others).isEmpty()) {
            throw new UnmatchedArgumentException(command.commandLine(), mistyped(others));
        }
        return new Runners(runner, List.copyOf(others));
    }

    static List<String> mistyped(List<String> unmatched) {
        return unmatched.stream()
                .filter(argument -> !BEAM_OPTION.matcher(argument).matches())
                .toList();
    }
}
