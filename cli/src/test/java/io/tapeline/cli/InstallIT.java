package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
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
        tapeline = Installation.ofTarball(folder);
        tapeline.launch(List.of("chmod", "-R", "a-w", tapeline.home.toString())).succeeded();
    }

    @AfterAll
    static void allowRemoval() throws Exception {
        tapeline.launch(List.of("chmod", "-R", "u+w", tapeline.home.toString())).succeeded();
    }

    private static List<String> installed() throws IOException {
        try (Stream<Path> files = Files.walk(tapeline.home)) {
            return files.map(file -> tapeline.home.relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @Test
    void itHoldsTheProductAndNothingOfTheTests() throws Exception {
        assertThat(installed())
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
    void itPublishesAndServesWithoutWritingToItsOwnFolder() throws Exception {
        List<String> before = installed();

        assertThat(tapeline.start("daily --input", tapeline.home.resolve("samples/euronext"))
                        .succeeded())
                .contains("Published version 1");

        try (ServedHome served = new ServedHome(tapeline)) {
            assertThat(served.get("/stores/market/BE0101956846")).contains("188.9648594");
        }
        assertThat(installed()).isEqualTo(before);
        assertThat(folder.resolve(".cache/tapeline").toFile().listFiles())
                .singleElement()
                .matches(archive -> archive.length() > 0);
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
        tapeline.start("generate --size 40MB --trade-share 1 --output big").succeeded();

        try (Running run = tapeline.start("averages --window 1m --input big --output", output.resolve("out.csv"))) {
            // The workers' first file has appeared in the staging folder.
            run.awaitUntil(() -> Stream.of(output.toFile().listFiles()).anyMatch(staging -> staging.list().length > 1));
        }

        assertThat(output).isEmptyDirectory();
        assertThat(tapeline.temporary).isEmptyDirectory();
    }
}
