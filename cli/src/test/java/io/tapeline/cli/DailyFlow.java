package io.tapeline.cli;

import io.tapeline.workflows.internal.flow.FlowProject;
import io.tapeline.workflows.internal.flow.Parameters;
import io.tapeline.workflows.internal.step.Steps;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The daily flow's steps inside the test's own process, which saves starting a JVM for each. */
record DailyFlow(Parameters parameters) {
    /** On the direct runner. */
    static DailyFlow of(Path input, Path home) throws IOException {
        return new DailyFlow(FlowProject.stockParameters(FlowProject.DAILY))
                .with("input", input.toString())
                .with("home", home.toString())
                .with("runner", "direct");
    }

    DailyFlow with(String name, String value) {
        return new DailyFlow(parameters.with(name, value));
    }

    /** Returns what the steps said. */
    List<String> publish() throws IOException {
        return run("ingest", "compute", "validate", "build-store", "verify", "swap-store");
    }

    List<String> run(String... steps) throws IOException {
        List<String> said = new ArrayList<>();
        for (String step : steps) {
            Steps.run(FlowProject.DAILY, step, parameters, said::add);
        }
        return said;
    }
}
