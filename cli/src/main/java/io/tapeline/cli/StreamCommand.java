package io.tapeline.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "stream", description = "Computes averages, VWAP or bars live, from one Kafka topic into another.")
final class StreamCommand {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    StreamCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Command(description = "Sends each instrument's mean price over a sliding window.")
    int averages(@Mixin AveragesOptions calculation, @Mixin LiveOptions live) throws IOException, InterruptedException {
        return live.run(subcommand("averages"), terminal, calculation);
    }

    @Command(description = "Sends each instrument's VWAP of the day, at given times.")
    int vwap(@Mixin VwapOptions calculation, @Mixin LiveOptions live) throws IOException, InterruptedException {
        return live.run(subcommand("vwap"), terminal, calculation);
    }

    @Command(description = "Sends each instrument's bars, with their indicators and signals.")
    int bars(@Mixin BarsOptions calculation, @Mixin LiveOptions live) throws IOException, InterruptedException {
        return live.run(subcommand("bars"), terminal, calculation);
    }

    private CommandSpec subcommand(String name) {
        return requireNonNull(command.subcommands().get(name)).getCommandSpec();
    }
}
