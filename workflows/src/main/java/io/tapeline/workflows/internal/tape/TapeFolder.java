package io.tapeline.workflows.internal.tape;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.tape.TapeFile;
import io.tapeline.transforms.internal.FileMoves;
import io.tapeline.transforms.internal.InputFiles;
import io.tapeline.transforms.internal.Locations;
import io.tapeline.workflows.internal.JsonFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * The tape's folder, on local disk, HDFS or S3. Files are moved in first, and count once a manifest lists them. Each
 * manifest has a new number, since not every file system can replace a file in one step, and the highest holds.
 */
public record TapeFolder(String location) {
    private static final int FORMAT = 1;
    private static final Pattern MANIFEST = Pattern.compile("manifest-(\\d{1,18})\\.json");
    private static final Pattern DATA = Pattern.compile("date=[-\\d]+/\\d+-\\d+(-corrections)?\\.parquet");

    /** For the files of a run, until they are moved into place. */
    public String work() {
        return location + "/_work";
    }

    /** The size of each file, by its path below the folder. */
    private Map<String, Long> list() throws IOException {
        Map<String, Long> sizes = new HashMap<>();
        for (InputFile file : InputFiles.below(location)) {
            String folder = Locations.name(Locations.absolute(Locations.parent(file.path())));
            sizes.put(folder.startsWith("date=") ? folder + "/" + file.name() : file.name(), file.size());
        }
        return sizes;
    }

    public Tape read() throws IOException {
        Set<String> names = list().keySet();
        OptionalLong newest = names.stream()
                .map(MANIFEST::matcher)
                .filter(Matcher::matches)
                .mapToLong(name -> Long.parseLong(name.group(1)))
                .max();
        if (newest.isPresent()) {
            return JsonFiles.require(manifest(newest.getAsLong()), Tape.class);
        }
        if (names.stream().anyMatch(DATA.asMatchPredicate())) {
            throw JsonFiles.missing("the manifest of the tape in " + location);
        }
        return Tape.EMPTY;
    }

    private String manifest(long version) {
        return location + "/manifest-" + version + ".json";
    }

    /** The deliveries of which a tape file is missing, or is not of its size. */
    public Set<Long> incomplete(Tape tape) throws IOException {
        Map<String, Long> sizes = list();
        return tape.deliveries().stream()
                .filter(delivery -> delivery.parts().stream()
                        .anyMatch(part -> part.isKept()
                                && DATA.matcher(part.file().path()).matches()
                                && sizes.getOrDefault(part.file().path(), -1L)
                                        != part.file().bytes()))
                .map(Delivery::serial)
                .collect(Collectors.toSet());
    }

    /** Makes this the tape, in one step, and then deletes what it does not list. Returns it as it is stored. */
    public Tape commit(Tape stored, Tape next) throws IOException {
        Tape result = stored;
        if (!next.equals(stored)) {
            if (stored.version() == 0) {
                // So that files with no manifest beside them can only mean that it was lost.
                JsonFiles.write(manifest(0), FORMAT, Tape.EMPTY);
            }
            result = moveIn(new Tape(stored.version() + 1, next.lastSerial(), next.deliveries(), next.orphans()));
            JsonFiles.write(manifest(result.version()), FORMAT, result);
        }
        sweep(result);
        return result;
    }

    private Tape moveIn(Tape tape) throws IOException {
        List<Delivery> deliveries = new ArrayList<>();
        int count = 0;
        for (Delivery delivery : tape.deliveries()) {
            List<Part> parts = new ArrayList<>();
            for (Part part : delivery.parts()) {
                TapeFile file = part.file();
                if (part.isKept() && !DATA.matcher(file.path()).matches()) {
                    String path = "date=" + file.date() + "/" + tape.version() + "-" + ++count
                            + (part.corrects() ? "-corrections" : "") + ".parquet";
                    FileMoves.move(file.path(), location + "/" + path);
                    file = file.at(path);
                }
                parts.add(new Part(file));
            }
            deliveries.add(delivery.with(parts));
        }
        return tape.with(deliveries);
    }

    /** Deletes what a killed run left, and what has been replaced. */
    public void sweep(Tape tape) throws IOException {
        Set<String> needed = new HashSet<>(Set.of(Locations.name(manifest(tape.version()))));
        tape.deliveries()
                .forEach(delivery ->
                        delivery.parts().forEach(part -> needed.add(part.file().path())));
        Set<String> dates = needed.stream()
                .map(path -> StringUtils.substringBefore(path, "/"))
                .collect(Collectors.toSet());
        for (String path : list().keySet()) {
            if (!needed.contains(path)
                    && (DATA.matcher(path).matches() || MANIFEST.matcher(path).matches())) {
                FileMoves.delete(location + "/" + path);
                String folder = StringUtils.substringBefore(path, "/");
                if (path.contains("/")
                        && !dates.contains(folder)
                        && InputFiles.below(location + "/" + folder).isEmpty()) {
                    FileMoves.delete(location + "/" + folder);
                }
            }
        }
        FileMoves.delete(work());
    }
}
