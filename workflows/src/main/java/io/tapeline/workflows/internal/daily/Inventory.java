package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.layout.FileNames;
import io.tapeline.formats.internal.layout.TextStreams;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.transforms.internal.InputFiles;
import io.tapeline.transforms.internal.Locations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The input as it is now, set against the files that are known.
 *
 * @param fresh files that are new, have changed, or were read with other settings
 * @param readable the fresh ones, and the known ones that are still there
 * @param unread the keys of the files that a backfill leaves for later
 */
record Inventory(List<Sighting> fresh, Set<Sighting> readable, Set<String> unread) {
    /** Also notes, in {@code known}, where files have moved to and when they were touched. */
    static Inventory take(
            Map<String, InputFile> listed, List<KnownFile> known, String settings, Optional<Backfill> backfill) {
        Map<InputFile, Checksums> checksums = new HashMap<>();
        Set<String> backfilled = new HashSet<>();
        for (KnownFile file : known) {
            Sighting seen = file.seen();
            if (backfill.isPresent() && file.reading().days().stream().anyMatch(backfill.get()::covers)) {
                backfilled.add(seen.key());
            } else {
                checksums.put(seen.file(), seen.checksums());
            }
        }
        Set<String> wanted = new HashSet<>(listed.keySet());
        backfill.ifPresent(days -> wanted.removeIf(key -> !backfilled.contains(key) && isNamedOutside(key, days)));
        List<Sighting> sightings = listed.entrySet().parallelStream()
                .filter(entry -> wanted.contains(entry.getKey()) || checksums.containsKey(entry.getValue()))
                .map(entry -> new Sighting(
                        entry.getKey(),
                        entry.getValue(),
                        Optional.ofNullable(checksums.get(entry.getValue()))
                                .orElseGet(() -> Checksums.of(entry.getValue()))))
                .toList();

        Map<Sighting, KnownFile> recognised = recognise(sightings, known);
        Inventory inventory = new Inventory(new ArrayList<>(), new HashSet<>(), new HashSet<>(listed.keySet()));
        for (Sighting now : sightings) {
            KnownFile same = recognised.get(now);
            if (same != null && same.reading().settings().equals(settings)) {
                inventory.readable.add(now);
            } else if (wanted.contains(now.key())) {
                inventory.fresh.add(now);
                inventory.readable.add(now);
            }
        }
        inventory.readable.forEach(now -> inventory.unread.remove(now.key()));
        return inventory;
    }

    /** Whether a file is known to have been removed or overwritten. */
    boolean lacks(Sighting file) {
        return !readable.contains(file) && !unread.contains(file.key());
    }

    /** A known file is one with the same bytes under the same key, or else under the same name in another folder. */
    private static Map<Sighting, KnownFile> recognise(List<Sighting> sightings, List<KnownFile> known) {
        Map<Sighting, KnownFile> recognised = new HashMap<>();
        for (Function<Sighting, String> likeness :
                List.<Function<Sighting, String>>of(seen -> seen.sha256() + seen.key(), Sighting::identity)) {
            Map<String, Sighting> unclaimed = new HashMap<>();
            sightings.stream()
                    .filter(now -> !recognised.containsKey(now))
                    .forEach(now -> unclaimed.put(likeness.apply(now), now));
            known.replaceAll(file -> {
                Sighting now =
                        recognised.containsKey(file.seen()) ? null : unclaimed.remove(likeness.apply(file.seen()));
                if (now == null) {
                    return file;
                }
                recognised.put(now, file);
                return file.seenAs(now);
            });
        }
        return recognised;
    }

    private static boolean isNamedOutside(String key, Backfill backfill) {
        List<LocalDate> dates = FileNames.dates(Locations.name(key));
        return dates.size() == 1 && !backfill.covers(dates.get(0));
    }

    /**
     * The input's files by their keys, less any inside the home.
     *
     * @param mayBeEmpty whether every file may have been archived
     */
    static Map<String, InputFile> list(String input, Path home, boolean mayBeEmpty) throws IOException {
        String location = Locations.absolute(input);
        boolean isFolder = Locations.isFolder(location);
        String fixed = isFolder || Locations.exists(location) ? location : location.split("[*?\\[{]", 2)[0];
        String root = isFolder ? location + "/" : fixed.substring(0, fixed.lastIndexOf('/') + 1);
        List<InputFile> files;
        try {
            files = InputFiles.match(List.of(location));
        } catch (BadInputException e) {
            boolean emptied = String.valueOf(e.getMessage()).startsWith("no file matches")
                    && (isFolder || (!fixed.equals(location) && Locations.isFolder(root)));
            if (!mayBeEmpty || !emptied) {
                throw e;
            }
            files = List.of();
        }
        Map<String, InputFile> listed = new TreeMap<>();
        for (InputFile file : files) {
            if (file.path().startsWith(home.resolve("daily") + "/")
                    || file.path().startsWith(home.resolve("read-only") + "/")) {
                continue;
            }
            InputFile twin = listed.put(TextStreams.withoutCompressionSuffix(below(root, file.path())), file);
            if (twin != null) {
                throw new BadInputException("both " + twin.path() + " and " + file.path()
                        + " are in the input, so their trades would count twice; remove one");
            }
        }
        return listed;
    }

    /** HDFS may answer with another spelling of the name node than it was asked with. */
    private static String below(String root, String path) {
        String authority = "^hdfs://[^/]*";
        String rootPath = root.replaceFirst(authority, "");
        String filePath = path.replaceFirst(authority, "");
        return filePath.startsWith(rootPath) ? filePath.substring(rootPath.length()) : filePath;
    }
}
