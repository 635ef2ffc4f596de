package io.tapeline.workflows.internal.daily;

import static java.util.Objects.requireNonNull;

import io.tapeline.formats.internal.layout.Cells;
import io.tapeline.formats.internal.scan.FileReport;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.pipelines.internal.daily.CorrectionLines;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Where a job found the originals of the corrections that it read. */
final class Matches {
    private final Round round;
    private final Map<Sighting, CorrectionLines> tied = new HashMap<>();
    private final Map<String, Successor> successors = new HashMap<>();

    Matches(Round round, List<FileReport> reports) {
        this.round = round;
        List<Sighting> files = round.files();
        for (int index = 0; index < files.size(); index++) {
            Sighting file = files.get(index);
            tied.put(file, round.correctionsIn(file).with(reports.get(index).corrections()));
            if (round.readsWhole(file)) {
                successors.put(file.key(), new Successor(file, reports.get(index), of(file)));
            }
        }
    }

    CorrectionLines of(Sighting file) {
        return requireNonNull(tied.get(file));
    }

    /**
     * Days that a correction names and the job did not read, while a trade of another day had the correction's id. Some
     * feeds number each day's trades afresh, so that trade may be the wrong one. Reading both days settles it.
     *
     * @throws BadInputException if such a day cannot be read
     */
    Set<LocalDate> doubtfulDays(List<KnownFile> known, Set<Sighting> readable) {
        Sources sources = new Sources(known.stream().map(this::unread).toList());
        Set<LocalDate> doubtful = new TreeSet<>();
        for (Sighting file : round.files()) {
            List<CorrectionLines.Line> before = round.correctionsIn(file).lines();
            for (int index = 0; index < before.size(); index++) {
                CorrectionLines.Line line = of(file).lines().get(index);
                if (line.equals(before.get(index))
                        || sources.tradesOf(line.date()).isEmpty()) {
                    continue;
                }
                List<KnownFile> gone = sources.lacking(line.date(), readable);
                if (!gone.isEmpty()) {
                    Sighting lost = gone.get(0).seen();
                    throw new BadInputException(file.file().path() + " corrects trade " + Cells.shown(line.id())
                            + " of " + line.date() + ", and another day has a trade with that id; put "
                            + lost.file().path() + " back"
                            + (successors.containsKey(lost.key()) ? " as it was, in another folder of the input" : "")
                            + ", so that the two can be told apart");
                }
                doubtful.add(line.date());
            }
        }
        return doubtful;
    }

    /** The part of a known file that the job has neither read nor found replaced. */
    private KnownFile unread(KnownFile file) {
        Successor now = successors.get(file.seen().key());
        return now == null ? file : file.without(now.replacedDays(file), file.corrections());
    }
}
