package io.tapeline.pipelines.internal.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagingTest {
    @Test
    void aWorkerThatOutlivesItsRunDoesNotBringTheFolderBack(@TempDir Path parent) throws IOException {
        Staging staging = new Staging(parent.toString());
        try (staging;
                Shard shard = new Shard(staging.folder())) {
            assertThat(Path.of(staging.file(shard.name()))).exists();
        }

        assertThatThrownBy(() -> new Shard(staging.folder())).hasMessageContaining("its run has ended");
        assertThat(parent).isEmptyDirectory();
    }
}
