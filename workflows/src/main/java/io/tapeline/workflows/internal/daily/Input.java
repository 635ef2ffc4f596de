package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.InputFile;
import io.tapeline.formats.internal.layout.TextStreams;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.BadOptionException;
import io.tapeline.transforms.internal.InputFiles;
import io.tapeline.transforms.internal.Locations;
import io.tapeline.workflows.internal.tape.Delivery;
import io.tapeline.workflows.internal.tape.Tape;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The files that are in the input now. */
final class Input {
    private final SortedMap<String, InputFile> files;

    private Input(SortedMap<String, InputFile> files) {
        this.files = files;
    }

    /** By their keys. */
    SortedMap<String, InputFile> files() {
        return files;
    }

    /**
     * Lists the input, less whatever in it is the flow's own.
     *
     * @param mayBeEmpty whether every file may have been archived
     */
    static Input list(DailySettings settings, boolean mayBeEmpty, Consumer<String> out) throws IOException {
        Optional<String> input = settings.parameters().location("input");
        if (input.isEmpty() && mayBeEmpty) {
            out.accept("no --input has been given, so no file is looked for");
            return new Input(new TreeMap<>());
        }
        String location = Locations.absolute(
                input.orElseThrow(() -> new BadOptionException("give --input with the folder of trade files")));
        boolean isFolder = Locations.isFolder(location);
        String fixed = isFolder || Locations.exists(location) ? location : location.split("[*?\\[{]", 2)[0];
        String root = isFolder ? location + "/" : fixed.substring(0, fixed.lastIndexOf('/') + 1);
        try {
            return keyed(InputFiles.match(List.of(location)), root, settings);
        } catch (BadInputException e) {
            boolean emptied = isFolder || (!fixed.equals(location) && Locations.isFolder(root));
            if (!mayBeEmpty
                    || !String.valueOf(e.getMessage()).startsWith("no file matches")
                    || (!emptied && settings.wasGiven("input"))) {
                throw e;
            }
            if (!emptied) {
                out.accept("warning: the input, " + location + ", is not there");
            }
            return new Input(new TreeMap<>());
        }
    }

    private static Input keyed(List<InputFile> found, String root, DailySettings settings) {
        Path home = Target.folder(settings.parameters());
        List<String> own = Stream.of(
                        home.resolve("daily"),
                        home.resolve("read-only"),
                        settings.tape().location())
                .map(folder -> withoutHost(folder + "/"))
                .toList();
        SortedMap<String, InputFile> files = new TreeMap<>();
        for (InputFile file : found) {
            String path = withoutHost(file.path());
            if (own.stream().anyMatch(path::startsWith)) {
                continue;
            }
            String below = path.startsWith(withoutHost(root))
                    ? path.substring(withoutHost(root).length())
                    : path;
            InputFile twin = files.put(TextStreams.withoutCompressionSuffix(below), file);
            if (twin != null) {
                throw new BadInputException("both " + twin.path() + " and " + file.path()
                        + " are in the input, so their trades would count twice; remove one");
            }
        }
        return new Input(files);
    }

    /** HDFS may answer with another spelling of the name node than it was asked with. */
    private static String withoutHost(String location) {
        return location.replaceFirst("^hdfs://[^/]*", "");
    }

    /**
     * The deliveries whose files are still here, by their keys now. A file is taken to be unchanged if its name, its size
     * and its time of modification are, in whichever folder it is.
     */
    Map<String, Delivery> unchanged(Tape tape) {
        Map<String, Delivery> newest = new HashMap<>();
        tape.deliveries().forEach(delivery -> newest.put(delivery.key(), delivery));
        Map<String, Delivery> unchanged = new HashMap<>();
        Map<List<Object>, Delivery> moved = new HashMap<>();
        newest.forEach((key, delivery) -> {
            InputFile file = files.get(key);
            if (file == null) {
                moved.put(stamp(delivery.file()), delivery);
            } else if (stamp(file).equals(stamp(delivery.file()))) {
                unchanged.put(key, delivery.seenAs(key, file));
            }
        });
        files.forEach((key, file) -> {
            Delivery delivery = newest.containsKey(key) ? null : moved.remove(stamp(file));
            if (delivery != null) {
                unchanged.put(key, delivery.seenAs(key, file));
            }
        });
        return unchanged;
    }

    private static List<Object> stamp(InputFile file) {
        return List.of(file.name(), file.size(), file.modifiedMillis());
    }
}
