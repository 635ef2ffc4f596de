package io.tapeline.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times programs side by side. They take turns, so that a slow spell of the machine falls on all of them. */
public final class Race {
    private Race() {}

    /** Returns each one's median, in the order given. */
    public static Map<String, Timing> run(Map<String, Program> contenders, int rounds)
            throws IOException, InterruptedException {
        Map<String, List<Timing>> runs = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (var contender : contenders.entrySet()) {
                Timing timing = contender.getValue().run();
                System.err.println("  " + contender.getKey() + ": " + timing);
                runs.computeIfAbsent(contender.getKey(), name -> new ArrayList<>())
                        .add(timing);
            }
        }
        Map<String, Timing> medians = new LinkedHashMap<>();
        runs.forEach((name, timings) -> medians.put(name, Timing.median(timings)));
        return medians;
    }
}
