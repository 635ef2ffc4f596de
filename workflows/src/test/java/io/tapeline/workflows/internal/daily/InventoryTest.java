package io.tapeline.workflows.internal.daily;

import static io.tapeline.workflows.internal.daily.Desk.trades;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InventoryTest {
    @Test
    void aFileThatGrowsAfterItIsListedHasTheChecksumOfWhatTheJobWillRead(@TempDir Path temp) throws IOException {
        Desk desk = new Desk(temp);
        desk.write("20100104.txt", trades(3, 4));
        var listed = Inventory.list(desk.input.toString(), desk.home, false);
        desk.write("20100104.txt", trades(10, 4));

        assertThat(Inventory.take(listed, new ArrayList<>(), "", Optional.empty())
                        .fresh())
                .extracting(Sighting::sha256)
                .containsExactly(DigestUtils.sha256Hex(trades(3, 4)));
    }
}
