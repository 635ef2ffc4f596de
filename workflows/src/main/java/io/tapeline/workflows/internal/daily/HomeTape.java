package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.layout.Layout;
import io.tapeline.formats.internal.scan.Scan;
import io.tapeline.formats.internal.scan.Selection;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.workflows.internal.flow.Parameters;
import io.tapeline.workflows.internal.tape.TapeDays;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;

/** A home's tape, as the input of a batch command. */
public record HomeTape(DailySettings settings) {
    /** Refuses a folder in which the daily flow has put nothing on a tape. */
    public static HomeTape of(Path folder) throws IOException {
        DailyHome home = new DailyHome(folder.toAbsolutePath().normalize());
        if (home.settings().layout().isEmpty()) {
            throw new BadInputException(home.home() + " has no tape; check --home, or run tapeline daily there first");
        }
        return new HomeTape(
                DailySettings.of(Parameters.NONE.with("home", home.home().toString())));
    }

    /**
     * The file systems must have been registered.
     *
     * @param layout the home's, perhaps in another market or for other trades
     */
    public Scan scan(Layout layout, Selection wanted, Consumer<String> warnings) throws IOException {
        TapeDays days = new TapeDays(settings.tape().read(), layout.market());
        days.requireZone("read the files themselves, with --input");
        List<LocalDate> frozen = days.frozen().stream().filter(wanted::wants).toList();
        if (!frozen.isEmpty()) {
            warnings.accept("warning: there are no rows for " + Dates.brief(frozen)
                    + ", whose trades the tape does not keep; tapeline export gives what was published");
        }
        return days.scan(settings.tape().location(), layout, wanted);
    }
}
