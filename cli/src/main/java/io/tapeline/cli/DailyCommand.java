package io.tapeline.cli;

import io.tapeline.transforms.internal.Locations;
import io.tapeline.workflows.internal.daily.Release;
import io.tapeline.workflows.internal.flow.FlowProject;
import io.tapeline.workflows.internal.flow.LocalRunner;
import io.tapeline.workflows.internal.flow.Parameters;
import io.tapeline.workflows.internal.step.LocalRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(name = "daily", description = "Computes new days from trade files, and publishes them as the store 'market'.")
final class DailyCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    private CommandSpec command;

    @Mixin
    private final FlowOptions options = new FlowOptions();

    @Option(names = "--rollback", description = "Serve the previous version again, in place of a run.")
    private boolean rollback;

    @Option(names = "--push-version", paramLabel = "N", description = "With --rollback, the version to return to.")
    private @Nullable Long version;

    DailyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Parameters given = options.given(command);
        Errors.require(command, rollback || options.input != null, "give --input with the folder of trade files");
        Errors.require(command, rollback || version == null, "--push-version goes with --rollback");
        options.layout.layout(command);
        Parameters parameters = Parameters.NONE
                .with("home", Locations.absolute(HomeOptions.DEFAULT_HOME.toString()))
                .withLauncher(launcher())
                .plus(version == null ? given : given.with("push-version", version.toString()));
        LocalRun run = LocalRun.of(
                rollback ? FlowProject.ROLLBACK : FlowProject.DAILY, parameters, new FlowProgress(terminal.err()));
        run.release().ifPresent(release -> conclude(release, given));
        return run.failure().map(this::conclude).orElse(ExitCode.OK);
    }

    /** The script that started this process. */
    static String installedLauncher() {
        return System.getProperty("tapeline.launcher", "tapeline");
    }

    private List<String> launcher() {
        List<String> words = new ArrayList<>(List.of(installedLauncher()));
        ParseResult root = command.root().commandLine().getParseResult();
        if (root.originalArgs().contains("--verbose")) {
            words.add("--verbose");
        }
        return words;
    }

    private int conclude(LocalRunner.Failure failure) {
        terminal.err().println("tapeline: the flow stopped at " + failure.step() + "; its log is " + failure.log());
        return failure.exitStatus() == ExitCode.USAGE ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    private void conclude(Release release, Parameters given) {
        PrintWriter err = terminal.err();
        if (release.stage() == Release.Stage.NOT_NEEDED) {
            err.println("Nothing new to publish: market stays at version " + release.version() + ".");
            return;
        }
        String home = flag(given, "home");
        String cluster = flag(given, "cluster");
        err.println("Published version " + release.version() + " of market: " + release.summary() + ". Try:");
        err.println("  tapeline get market " + shellWord(release.example()) + (cluster.isEmpty() ? home : cluster));
        err.println("  tapeline versions market" + home);
        if (cluster.isEmpty()) {
            err.println("  tapeline serve" + home);
        }
    }

    private static String flag(Parameters given, String name) {
        return given.find(name)
                .map(value -> " --" + name + " " + shellWord(value))
                .orElse("");
    }

    private static String shellWord(String text) {
        return text.matches("[\\w%+,./:=@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
