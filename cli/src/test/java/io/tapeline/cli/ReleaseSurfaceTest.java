package io.tapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Programs and scripts that were written for the release still compile and run. Additions are free. */
class ReleaseSurfaceTest {
    @Test
    void everyStableClassAndMemberIsStillThere() throws IOException {
        Map<String, List<String>> classes = new LinkedHashMap<>();
        List<String> members = new ArrayList<>();
        for (String line : Release.listing("java.txt")) {
            if (line.startsWith(" ")) {
                members.add(line.strip());
            } else {
                members = new ArrayList<>();
                classes.put(line, members);
            }
        }

        assertThat(classes)
                .containsKeys("io.tapeline.pipelines.Bars", "io.tapeline.schemas.Trade", "io.tapeline.store.Store");
        List<String> breaches = new ArrayList<>();
        classes.forEach((name, promised) -> {
            try {
                new JavaSurface(Class.forName(name))
                        .breaches(promised)
                        .forEach(breach -> breaches.add(name + " " + breach));
            } catch (ClassNotFoundException gone) {
                breaches.add(name + " is gone");
            }
        });
        assertThat(breaches).isEmpty();
    }

    @Test
    void everyCommandTakesItsFlagsAndRequiresNoMore() throws Exception {
        Map<String, SortedSet<String>> commands = CommandSurface.commands();
        List<String> breaches = new ArrayList<>();
        List<String> listing = Release.listing("commands.txt");
        for (String line : listing) {
            String name = line.substring(0, line.indexOf(':'));
            List<String> old = List.of(line.substring(name.length() + 2).split(" "));
            SortedSet<String> now = commands.getOrDefault(name, new TreeSet<>());
            old.stream()
                    .filter(form -> !form.startsWith("!") && !now.contains(form))
                    .forEach(form -> breaches.add(name + " lost: " + form));
            now.stream()
                    .filter(form -> form.startsWith("!") && !old.contains(form))
                    .forEach(form -> breaches.add(name + " demanded: " + form));
        }

        assertThat(listing).anyMatch(line -> line.startsWith("tapeline stream bars: "));
        assertThat(breaches).isEmpty();
    }
}
