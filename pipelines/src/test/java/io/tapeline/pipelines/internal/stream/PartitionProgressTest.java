package io.tapeline.pipelines.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PartitionProgressTest {
    @Test
    void aMomentCountsOnlyWhenAllThatTheTopicThenHeldHasBeenRead() {
        PartitionProgress progress = new PartitionProgress(10);
        progress.sawEnd(1_000, 50);
        progress.sawEnd(2_000, 80);
        progress.settle(49);
        assertThat(progress.readUpTo()).isEqualTo(Standing.NEVER);
        assertThat(progress.lagAt(49)).isEqualTo(31);

        progress.settle(79);
        assertThat(progress.readUpTo()).isEqualTo(1_000);

        progress.settle(80);
        progress.sawEnd(3_000, 80);
        assertThat(progress.readUpTo()).isEqualTo(3_000);
    }
}
