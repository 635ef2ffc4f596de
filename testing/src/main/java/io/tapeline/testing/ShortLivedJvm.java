package io.tapeline.testing;

import java.util.List;

/** Tests start dozens of JVMs, which spend most of their lives starting. */
public final class ShortLivedJvm {
    public static final List<String> OPTIONS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:ReservedCodeCacheSize=240m",
            "-XX:MetaspaceSize=512m",
            "-XX:-UsePerfData",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-PrintWarnings",
            "-XX:-BytecodeVerificationRemote");

    private ShortLivedJvm() {}
}
