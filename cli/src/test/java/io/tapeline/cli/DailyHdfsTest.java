package io.tapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tapeline.testing.Hdfs;
import io.tapeline.workflows.internal.flow.FlowProject;
import io.tapeline.workflows.internal.flow.Parameters;
import io.tapeline.workflows.internal.step.Steps;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DailyHdfsTest {
    private static final String HEADER = "isin;tradeTime;price;currency;size;TVTIC;flags\n";

    @TempDir
    Path temp;

    @Test
    void readsFromHdfsAndStagesResultsAndKeptCorrectionsThere() throws IOException {
        try (Hdfs hdfs = new Hdfs(temp.resolve("hdfs"))) {
            Parameters parameters = FlowProject.stockParameters(FlowProject.DAILY)
                    .with("home", temp.resolve("home").toString())
                    .with("input", hdfs.url("/my trades"))
                    .with("layout", "mifid")
                    .with("runner", "direct")
                    .withBeamOptions(List.of("--tempLocation=" + hdfs.url("/shared")));
            write(hdfs, "2010-01-05.csv", "A;2010-01-05T10:00:00Z;5;EUR;1;c;\nA;2010-01-04T10:00:00Z;6;EUR;1;b;CANC\n");
            publish(parameters);
            write(hdfs, "2010-01-04.csv", "A;2010-01-04T10:00:00Z;2;EUR;1;a;\nA;2010-01-04T10:00:00Z;6;EUR;1;b;\n");

            assertThat(publish(parameters)).contains("computed 2010-01-04").anyMatch(it -> it.startsWith("1 file, "));
            assertThat(Outcome.of("get market A-20100104 --home", temp.resolve("home"))
                            .out())
                    .contains("\"high\":2,", "\"count\":1}");
            assertThat(hdfs.files().listStatus(new org.apache.hadoop.fs.Path("/shared")))
                    .isEmpty();
            assertThat(publish(parameters)).contains("nothing differs from version 2");
        }
    }

    private static void write(Hdfs hdfs, String name, String lines) throws IOException {
        try (OutputStream out = hdfs.files().create(new org.apache.hadoop.fs.Path("/my trades/" + name))) {
            out.write((HEADER + lines).getBytes(UTF_8));
        }
    }

    private static List<String> publish(Parameters parameters) throws IOException {
        List<String> said = new ArrayList<>();
        for (String step : List.of("compute", "validate", "build-store", "verify", "swap-store")) {
            Steps.run(FlowProject.DAILY, step, parameters, said::add);
        }
        return said;
    }
}
