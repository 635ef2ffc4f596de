package io.tapeline.workflows.internal.daily;

import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.daily.CorrectionLines;
import io.tapeline.pipelines.internal.daily.DayResult;
import io.tapeline.schemas.internal.MarketManifests;
import io.tapeline.store.internal.LocalFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What the flow keeps in {@code <home>/daily}. Results and corrections are named for their contents and never change,
 * so replacing {@code state.json} is the one act by which a step's work counts.
 */
public record DailyHome(Path home) {
    public Path folder() {
        return home.resolve("daily");
    }

    Path results() {
        return folder().resolve("results");
    }

    Path build() {
        return folder().resolve("build");
    }

    MarketManifests manifests() {
        return new MarketManifests(home);
    }

    Path manifestFolder() {
        return manifests().file(0).resolveSibling("");
    }

    Path contentsFile(long version) {
        return folder().resolve("contents").resolve("version-" + version + ".json");
    }

    /** An empty folder for a job's files, rid of whatever a killed one left. */
    Path emptyWorkFolder() throws IOException {
        new LocalFolder(folder()).delete("work");
        return Files.createDirectories(folder().resolve("work"));
    }

    void deleteBuild() throws IOException {
        new LocalFolder(folder()).delete("build");
    }

    State state() throws IOException {
        Path file = folder().resolve("state.json");
        // Starting afresh would take every day whose files are archived out of the next version.
        return new LocalFolder(manifestFolder()).list().isEmpty()
                ? JsonFiles.read(file, State.class).orElseGet(State::empty)
                : JsonFiles.require(file, State.class);
    }

    void save(State state) throws IOException {
        JsonFiles.write(folder().resolve("state.json"), state);
    }

    /** The release that the last run prepared. */
    public Optional<Release> release() throws IOException {
        return JsonFiles.read(folder().resolve("release.json"), Release.class);
    }

    /** The release, if the step before has got it this far. */
    Release release(Release.Stage reached, String stepBefore) throws IOException {
        return release()
                .filter(release -> release.stage().compareTo(reached) >= 0)
                .orElseThrow(() -> new BadInputException(
                        stepBefore + " has not passed since the last compute; run the flow from its start"));
    }

    void save(Release release) throws IOException {
        JsonFiles.write(folder().resolve("release.json"), release);
    }

    void dropRelease() throws IOException {
        Files.deleteIfExists(folder().resolve("release.json"));
    }

    boolean has(DayResult result) {
        return Stream.of(DayResult.Part.values())
                .allMatch(part -> Files.exists(results().resolve(result.fileName(part))));
    }

    private Path corrections() {
        return folder().resolve("corrections");
    }

    /** Returns the name under which they are kept. */
    String keep(CorrectionLines lines) throws IOException {
        byte[] bytes = JsonFiles.bytes(lines);
        String name = DigestUtils.sha256Hex(bytes) + ".json";
        JsonFiles.replace(corrections().resolve(name), bytes);
        return name;
    }

    CorrectionLines corrections(KnownFile.Corrections kept) throws IOException {
        return kept.keptAs().isEmpty()
                ? CorrectionLines.NONE
                : JsonFiles.require(corrections().resolve(kept.keptAs()), CorrectionLines.class);
    }

    /** Deletes the results and corrections that neither the state nor any of these versions needs. */
    void sweep(State state, Collection<Contents> versions) throws IOException {
        Set<String> needed = new HashSet<>();
        state.files().forEach(file -> needed.add(file.corrections().keptAs()));
        Stream.concat(
                        state.days().values().stream().map(KnownDay::result),
                        versions.stream().flatMap(version -> version.days().values().stream()))
                .forEach(result -> Stream.of(DayResult.Part.values()).forEach(it -> needed.add(result.fileName(it))));
        for (Path path : Set.of(results(), corrections())) {
            LocalFolder kept = new LocalFolder(path);
            for (String name : kept.list()) {
                if (!needed.contains(name)) {
                    kept.delete(name);
                }
            }
        }
    }
}
