package io.tapeline.testing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every result straight from its definition, in {@link BigDecimal} and quadratic time. It shares no code with the
 * product. Each method returns the lines of the command's CSV output, less the header; deals are in file order.
 */
public final class BruteForce {
    private static final MathContext TEN_DIGITS = new MathContext(10, RoundingMode.HALF_UP);

    /** A trade. */
    public record Deal(String instrument, Instant time, BigDecimal price, BigDecimal volume) {}

    private BruteForce() {}

    public static List<String> vwap(List<Deal> deals, ZoneId zone, List<LocalTime> times) {
        return vwap(
                deals,
                zone,
                date -> times.stream().map(time -> date.atTime(time).atZone(zone)));
    }

    public static List<String> vwapEvery(List<Deal> deals, ZoneId zone, Duration step) {
        return vwap(
                deals,
                zone,
                date -> Stream.iterate(
                        date.atStartOfDay(zone), time -> time.toLocalDate().equals(date), time -> time.plus(step)));
    }

    private static List<String> vwap(
            List<Deal> deals, ZoneId zone, Function<LocalDate, Stream<ZonedDateTime>> cutoffs) {
        return perInstrument(
                deals,
                (instrument, own) ->
                        grouped(
                                        own,
                                        deal -> LocalDate.ofInstant(deal.time, zone)
                                                .toEpochDay())
                                .values()
                                .stream()
                                .flatMap(day -> cutoffs.apply(LocalDate.ofInstant(day.get(0).time, zone))
                                        .flatMap(cutoff -> {
                                            List<Deal> soFar = day.stream()
                                                    .filter(deal -> !deal.time.isAfter(cutoff.toInstant()))
                                                    .toList();
                                            return Stream.ofNullable(vwapOf(soFar))
                                                    .map(vwap -> line(
                                                            instrument,
                                                            cutoff,
                                                            vwap,
                                                            sum(soFar, Deal::volume),
                                                            notional(soFar),
                                                            soFar.size()));
                                        })));
    }

    public static List<String> averages(List<Deal> deals, ZoneId zone, Duration window) {
        return perInstrument(
                deals,
                (instrument, own) -> own.stream()
                        .map(Deal::time)
                        .distinct()
                        .flatMap(end -> average(own, end.atZone(zone), end.minus(window), end.plusNanos(1))));
    }

    public static List<String> averagesEvery(List<Deal> deals, ZoneId zone, Duration window, Duration step) {
        return perInstrument(deals, (instrument, own) -> {
            Instant first = Instant.ofEpochMilli(
                    Math.floorDiv(own.get(0).time.toEpochMilli(), step.toMillis()) * step.toMillis());
            Instant last = own.get(own.size() - 1).time.plus(window);
            return Stream.iterate(first, end -> !end.isAfter(last), end -> end.plus(step))
                    .flatMap(end -> average(own, end.atZone(zone), end.minus(window), end));
        });
    }

    private static Stream<String> average(List<Deal> own, ZonedDateTime label, Instant from, Instant until) {
        List<Deal> window = own.stream()
                .filter(deal -> !deal.time.isBefore(from) && deal.time.isBefore(until))
                .toList();
        if (window.isEmpty()) {
            return Stream.empty();
        }
        BigDecimal mean = quotient(sum(window, Deal::price), BigDecimal.valueOf(window.size()));
        return Stream.of(line(own.get(0).instrument, label, mean, vwapOf(window), window.size()));
    }

    public static List<String> bars(List<Deal> deals, ZoneId zone, Duration size) {
        return perInstrument(
                deals,
                (instrument, own) ->
                        grouped(own, deal -> barStart(deal.time, zone, size).toEpochSecond()).values().stream()
                                .map(bar -> line(
                                        instrument,
                                        barStart(bar.get(0).time, zone, size),
                                        bar.get(0).price,
                                        Collections.max(
                                                bar.stream().map(Deal::price).toList()),
                                        Collections.min(
                                                bar.stream().map(Deal::price).toList()),
                                        bar.get(bar.size() - 1).price,
                                        sum(bar, Deal::volume),
                                        notional(bar),
                                        vwapOf(bar),
                                        bar.size())));
    }

    private static ZonedDateTime barStart(Instant time, ZoneId zone, Duration size) {
        ZonedDateTime midnight = LocalDate.ofInstant(time, zone).atStartOfDay(zone);
        return size.toDays() == 1
                ? midnight
                : midnight.plus(size.multipliedBy(
                        Duration.between(midnight.toInstant(), time).dividedBy(size)));
    }

    /** A line of CSV, as the commands write it. */
    public static String line(String instrument, ZonedDateTime time, @Nullable Object... values) {
        StringJoiner line =
                new StringJoiner(",").add(instrument).add(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
        for (Object value : values) {
            line.add(
                    value instanceof BigDecimal number
                            ? number.stripTrailingZeros().toPlainString()
                            : Objects.toString(value, ""));
        }
        return line.toString();
    }

    private static List<String> perInstrument(List<Deal> deals, BiFunction<String, List<Deal>, Stream<String>> lines) {
        List<Deal> inTimeOrder =
                deals.stream().sorted(Comparator.comparing(Deal::time)).toList();
        return grouped(inTimeOrder, Deal::instrument).entrySet().stream()
                .flatMap(own -> lines.apply(own.getKey(), own.getValue()))
                .toList();
    }

    private static <K extends Comparable<K>> Map<K, List<Deal>> grouped(List<Deal> deals, Function<Deal, K> key) {
        return deals.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
    }

    private static @Nullable BigDecimal vwapOf(List<Deal> deals) {
        BigDecimal volume = sum(deals, Deal::volume);
        return volume.signum() == 0 ? null : quotient(notional(deals), volume);
    }

    private static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
        BigDecimal quotient = dividend.divide(divisor, TEN_DIGITS);
        return quotient.scale() > 24 ? dividend.divide(divisor, 24, RoundingMode.HALF_UP) : quotient;
    }

    private static BigDecimal notional(List<Deal> deals) {
        return sum(deals, deal -> deal.price.multiply(deal.volume));
    }

    private static BigDecimal sum(List<Deal> deals, Function<Deal, BigDecimal> term) {
        return deals.stream().map(term).reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
