package com.example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockTradesTest {
    @Test
    void smallTradesDoNotMoveTheVwap(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("20100104.txt"), """
                N;FR0000120222;09:00:00;00001000;60
                N;FR0000120222;10:00:00;00000042;99
                N;FR0000120222;11:00:00;00003000;70
                """);
        Pipeline pipeline = Pipeline.create();

        PAssert.that(BlockTrades.report(pipeline, folder.toString()))
                .containsInAnyOrder("FR0000120222 2010-01-04 67.50");

        pipeline.run().waitUntilFinish();
    }
}
