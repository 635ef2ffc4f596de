package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Deploys the project {@code tapeline-test} to a real server, and runs it there. The server's executor must be on this
 * machine. AZKABAN_USER and AZKABAN_PASSWORD give the login.
 */
@EnabledIfEnvironmentVariable(named = "AZKABAN_URL", matches = ".+")
class AzkabanServerTest {
    private static final String PROJECT = " --project tapeline-test ";

    @TempDir
    Path temp;

    @Test
    void deploysRunsAndReportsAFailure() throws Exception {
        Installation tapeline = Installation.ofClasses(temp.resolve("it's \"installed\" ${here}"));
        Path home = temp.resolve("my ${home} $(1+1)");
        tapeline.start("azkaban deploy" + PROJECT + "--input", Outcome.SAMPLES, "--home", home)
                .succeeded();

        assertThat(tapeline.start("azkaban run" + PROJECT + "--date 2010-01-04").succeeded())
                .contains("computed 2010-01-04\n", "now serving version 1", "ended as SUCCEEDED");
        assertThat(Files.readSymbolicLink(home.resolve("read-only/market/latest")))
                .hasFileName("version-1");

        assertThat(tapeline.start("azkaban run" + PROJECT + "--flow rollback").ended(1))
                .contains("keeps no version before 1", "ended as FAILED");
    }
}
