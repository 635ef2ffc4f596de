package io.tapeline.workflows.internal.daily;

import io.tapeline.formats.internal.Phrases;
import io.tapeline.indicators.internal.Text;
import io.tapeline.pipelines.internal.daily.DayResult;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Judges a new or restated day against the days that have been admitted. */
final class DayChecks {
    static final int FEWEST_TO_COMPARE = 5;

    private final Thresholds thresholds;
    private final Sources sources;
    private final Contents served;
    private final NavigableMap<LocalDate, DayResult> admitted = new TreeMap<>();
    private final Map<String, LocalDate> byFingerprint = new HashMap<>();

    /** A day is too small with less than {@code percent} of the median trades of up to {@code days} before it. */
    record Thresholds(BigDecimal percent, int days) {
        boolean isTooFew(long trades, long usual) {
            BigDecimal least = percent.movePointLeft(2).multiply(BigDecimal.valueOf(usual));
            return BigDecimal.valueOf(trades).compareTo(least) < 0;
        }

        @Override
        public String toString() {
            return Text.number(percent) + "% of " + days + " days";
        }
    }

    DayChecks(Thresholds thresholds, Sources sources, Contents served) {
        this.thresholds = thresholds;
        this.sources = sources;
        this.served = served;
    }

    /** A day with no trades has nothing to publish, and is no measure of others. */
    void admit(DayResult day) {
        if (day.trades() > 0) {
            admitted.put(day.date(), day);
            byFingerprint.putIfAbsent(day.fingerprint(), day.date());
        }
    }

    NavigableMap<LocalDate, DayResult> admitted() {
        return admitted;
    }

    /** Why a day must not be published. */
    Optional<KnownDay.Block> fault(KnownDay day) {
        DayResult result = day.result();
        if (result.trades() == 0) {
            return Optional.of(KnownDay.Block.of("has no trades"));
        }
        Optional<LocalDate> original = originalOf(day);
        if (original.isPresent()) {
            return Optional.of(new KnownDay.Block("is a copy of " + original.get(), "", original.get()));
        }
        Optional<String> twice = countedTwice(result.date());
        if (twice.isPresent()) {
            return Optional.of(KnownDay.Block.of(twice.get()));
        }
        // A backfill of earlier days can lower the median, and that must not let a blocked day through.
        KnownDay.Block standing = day.block();
        if (standing != null && standing.thresholds().equals(thresholds.toString())) {
            return Optional.of(standing);
        }
        return tooSmall(result).map(reason -> new KnownDay.Block(reason, thresholds.toString(), null));
    }

    /** Restating a day does not make a copy of its earlier trades any better. */
    private Optional<LocalDate> originalOf(KnownDay day) {
        DayResult result = day.result();
        Stream<LocalDate> onceAlike = Stream.concat(
                Optional.ofNullable(day.block()).map(KnownDay.Block::original).stream(),
                served.days().values().stream()
                        .filter(other -> other.fingerprint().equals(result.fingerprint()))
                        .map(DayResult::date));
        return Optional.ofNullable(byFingerprint.get(result.fingerprint()))
                .or(() -> onceAlike.filter(sources.days()::contains).findFirst());
    }

    private Optional<String> countedTwice(LocalDate date) {
        Map<String, String> paths = new HashMap<>();
        for (KnownFile file : sources.tradesOf(date)) {
            String path = file.seen().file().path();
            String twin = file.reading().lines().used() == 0
                    ? null
                    : paths.put(file.seen().checksums().text(), path);
            if (twin != null) {
                return Optional.of("has two identical files, " + twin + " and " + path);
            }
        }
        return Optional.empty();
    }

    /** A published day is measured against itself, so that a half-day is not blocked again by each correction. */
    private Optional<String> tooSmall(DayResult day) {
        DayResult published = served.days().get(day.date());
        if (published != null) {
            return shortfall(day, published.trades(), "the " + published.trades() + " that are published for it");
        }
        long[] recent = admitted.headMap(day.date(), false).descendingMap().values().stream()
                .limit(thresholds.days)
                .mapToLong(DayResult::trades)
                .sorted()
                .toArray();
        if (recent.length < FEWEST_TO_COMPARE) {
            return Optional.empty();
        }
        long median = (recent[recent.length / 2] + recent[(recent.length - 1) / 2]) / 2;
        return shortfall(day, median, median + ", the median of the " + recent.length + " days before it");
    }

    private Optional<String> shortfall(DayResult day, long usual, String measure) {
        return thresholds.isTooFew(day.trades(), usual)
                ? Optional.of("has " + Phrases.plural(day.trades(), "trade") + ", less than "
                        + Text.number(thresholds.percent) + "% of " + measure)
                : Optional.empty();
    }
}
