package io.tapeline.server.internal.cube;

import io.tapeline.indicators.internal.Rounding;
import io.tapeline.schemas.market.Catalogue;
import io.tapeline.schemas.market.Listing;
import io.tapeline.server.internal.Problem;
import io.tapeline.store.internal.Json;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** What one version holds: its catalogue, ready to be searched. */
public final class Contents {
    private record Entry(String folded, Listing listing) {}

    private final Catalogue catalogue;
    private final ZoneId zone;
    private final Set<String> names = new HashSet<>();
    private final List<Entry> entries = new ArrayList<>();

    Contents(Catalogue catalogue) {
        this.catalogue = catalogue;
        zone = ZoneId.of(catalogue.getZone());
        for (Listing listing : catalogue.getInstruments()) {
            names.add(listing.getInstrument());
            entries.add(new Entry(listing.getInstrument().toLowerCase(Locale.ROOT), listing));
        }
    }

    public ZoneId zone() {
        return zone;
    }

    public List<String> cutoffs() {
        return catalogue.getCutoffs();
    }

    /** The rounding that the version was published with. */
    public Rounding rounding() {
        return catalogue.getDecimals() == null ? Rounding.DEFAULT : Rounding.toDecimals(catalogue.getDecimals());
    }

    /** The first day that has minute bars. */
    public Optional<LocalDate> minutesFrom() {
        return Optional.ofNullable(catalogue.getMinutesFrom());
    }

    public boolean lists(String instrument) {
        return names.contains(instrument);
    }

    /** The instruments whose names hold the text in any case: equal names, then those it begins, then the rest. */
    public List<Listing> search(String text) {
        String folded = text.toLowerCase(Locale.ROOT);
        return entries.stream()
                .filter(entry -> entry.folded.contains(folded))
                .sorted(Comparator.comparing((Entry entry) -> !entry.folded.equals(folded))
                        .thenComparing(entry -> !entry.folded.startsWith(folded)))
                .map(Entry::listing)
                .toList();
    }

    public static Table tableOf(List<Listing> listings) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Listing each : listings) {
            rows.add(List.of(
                    each.getInstrument(),
                    each.getFirst().toString(),
                    each.getLast().toString(),
                    each.getDays()));
        }
        return new Table(List.of("instrument", "first", "last", "days"), rows);
    }

    void requireInstrument(String name, String parameter) throws Problem {
        if (!lists(name)) {
            String advice = search(name).stream()
                    .findFirst()
                    .map(near -> "did you mean " + Json.quote(near.getInstrument()) + "?")
                    .orElse("search with /api/instruments?q=");
            throw new Problem(
                    HttpStatus.NOT_FOUND_404, "no such instrument: " + Json.quote(name) + "; " + advice, parameter);
        }
    }

    /** A day that was never published has unknown trades, which is not the same as none. */
    void requireDay(LocalDate date, String parameter) throws Problem {
        List<LocalDate> days = catalogue.getDays();
        int place = Collections.binarySearch(days, date);
        if (place < 0) {
            int next = -place - 1;
            List<LocalDate> nearest = days.subList(Math.max(0, next - 1), Math.min(days.size(), next + 1));
            throw new Problem(
                    HttpStatus.NOT_FOUND_404, date + " is not a published day; the nearest are " + nearest, parameter);
        }
    }

    boolean hasMinutes(LocalDate date) {
        return minutesFrom().filter(first -> !date.isBefore(first)).isPresent();
    }

    Problem minutesGone(LocalDate date, String parameter, String otherwise) {
        String kept = minutesFrom().map(first -> "them from " + first + " on").orElse("none");
        return new Problem(
                HttpStatus.GONE_410,
                "the minute bars of " + date + " are no longer kept, as this version has " + kept + "; " + otherwise,
                parameter);
    }
}
