package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tarball and its launcher, as a user meets them. */
class InstallIT {
    @TempDir
    static Path folder;

    private static Installation tapeline;

    @BeforeAll
    static void unpack() throws Exception {
        tapeline = Installation.ofTarball(folder.resolve("work"));
    }

    @Test
    void itHoldsTheProductAndNothingOfTheTests() throws Exception {
        assertThat(Tarball.shared().unpacked())
                .contains("bin/tapeline", "azkaban/daily.flow", "azkaban/flow20.project", "completion/tapeline.bash")
                .noneMatch(
                        name -> name.matches(
                                ".*(junit|assertj|minicluster|duckdb|sparkey|kafka_2|kafka-streams|playwright|selenium|tapeline.(bench|testing)).*"));
        String complete =
                "source \"$0\"; COMP_WORDS=(tapeline bars --ind); COMP_CWORD=2; COMP_LINE='tapeline bars --ind'; _complete_tapeline 2>/dev/null; echo $COMPREPLY";
        assertThat(tapeline.launch(List.of("bash", "-c", complete, tapeline.home + "/completion/tapeline.bash"))
                        .succeeded())
                .isEqualTo("--indicator\n");
    }

    @Test
    void throughALinkAndInTheCLocaleItReadsAnAccentedName() throws Exception {
        Files.createSymbolicLink(tapeline.work.resolve("link"), tapeline.home.resolve("bin/tapeline"));
        String script =
                "name=$(printf 'soci\\303\\251t\\303\\251-20100104.txt'); echo 'N;A;09:00:00;1;2' > $name; ./link inspect $name; rm $name";
        assertThat(tapeline.launch(List.of("sh", "-c", script)).succeeded()).contains("société", "price 2");
    }

    @Test
    void anInterruptedRunLeavesNothingBehind() throws Exception {
        Path output = Files.createDirectories(tapeline.work.resolve("interrupted"));
        Outcome.of("generate --size 40MB --trade-share 1 --output", tapeline.work.resolve("big"))
                .out();

        try (Running run = tapeline.start("averages --window 1m --input big --output", output.resolve("out.csv"))) {
            // The workers' first file has appeared in the staging folder.
            run.awaitUntil(() -> Stream.of(output.toFile().listFiles()).anyMatch(staging -> staging.list().length > 1));
        }

        assertThat(output).isEmptyDirectory();
        assertThat(tapeline.temporary).isEmptyDirectory();
    }
}
