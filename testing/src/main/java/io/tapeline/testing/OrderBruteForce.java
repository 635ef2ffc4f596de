package io.tapeline.testing;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Slippage and the volume profile of one instrument, straight from their definitions: every order looks at every trade.
 * It shares no code with the product.
 */
public record OrderBruteForce(MarketBruteForce rules, List<MarketBruteForce.Print> prints) {
    private static final Ratio BASIS_POINTS = Ratio.of(BigDecimal.valueOf(10_000));

    /** One of a desk's fills. The start and the end are its order's. */
    public record OwnFill(
            String order,
            boolean buys,
            Instant time,
            BigDecimal price,
            BigDecimal quantity,
            @Nullable Instant start,
            @Nullable Instant end,
            String group) {}

    private record Ratio(BigInteger over, BigInteger under) {
        static final Ratio ZERO = of(BigDecimal.ZERO);

        Ratio {
            BigInteger common = over.gcd(under).multiply(BigInteger.valueOf(under.signum()));
            over = over.divide(common);
            under = under.divide(common);
        }

        static Ratio of(BigDecimal value) {
            return new Ratio(value.movePointRight(30).toBigIntegerExact(), BigInteger.TEN.pow(30));
        }

        Ratio plus(Ratio other) {
            return new Ratio(over.multiply(other.under).add(other.over.multiply(under)), under.multiply(other.under));
        }

        Ratio negated() {
            return new Ratio(over.negate(), under);
        }

        Ratio size() {
            return new Ratio(over.abs(), under);
        }

        Ratio times(Ratio other) {
            return new Ratio(over.multiply(other.over), under.multiply(other.under));
        }

        Ratio by(Ratio other) {
            return new Ratio(over.multiply(other.under), under.multiply(other.over));
        }

        boolean isZero() {
            return over.signum() == 0;
        }

        @Override
        public String toString() {
            return new BigDecimal(over)
                    .divide(new BigDecimal(under), new MathContext(10, RoundingMode.HALF_UP))
                    .stripTrailingZeros()
                    .toPlainString();
        }
    }

    /** An order's fills of one day, and the market's trades of that day. */
    private record OrderOnDay(LocalDate date, List<OwnFill> fills, List<MarketBruteForce.Print> day) {
        Instant start() {
            return fills.stream()
                    .map(fill -> requireNonNullElse(fill.start, fill.time))
                    .min(Comparator.naturalOrder())
                    .orElseThrow();
        }

        List<MarketBruteForce.Print> interval() {
            Instant start = start();
            Instant end = fills.stream()
                    .map(fill -> requireNonNullElse(fill.end, fill.time))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
            return day.stream()
                    .filter(print ->
                            !print.time().isBefore(start) && !print.time().isAfter(end))
                    .toList();
        }

        /** The interval's VWAP, the day's, the arrival and the close. */
        List<@Nullable Ratio> benchmarks() {
            List<MarketBruteForce.Print> forming =
                    day.stream().filter(MarketBruteForce.Print::setsClose).toList();
            Ratio arrival = forming.isEmpty() ? null : Ratio.of(forming.get(0).price());
            Ratio close = null;
            for (MarketBruteForce.Print print : forming) {
                close = Ratio.of(print.price());
                arrival = print.time().isBefore(start()) ? close : arrival;
            }
            return Arrays.asList(vwap(interval()), vwap(day), arrival, close);
        }
    }

    private static <T> Ratio sum(List<T> things, Function<T, BigDecimal> term) {
        return Ratio.of(things.stream().map(term).reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    private static Ratio volume(List<MarketBruteForce.Print> some) {
        return sum(some, MarketBruteForce.Print::volume);
    }

    private static @Nullable Ratio vwap(List<MarketBruteForce.Print> some) {
        return volume(some).isZero()
                ? null
                : sum(some, print -> print.price().multiply(print.volume())).by(volume(some));
    }

    private static Ratio notional(List<OwnFill> fills) {
        return sum(fills, fill -> fill.price.multiply(fill.quantity));
    }

    private static @Nullable Ratio cost(List<OwnFill> fills, @Nullable Ratio benchmark) {
        if (benchmark == null || benchmark.isZero()) {
            return null;
        }
        Ratio bps = notional(fills)
                .by(sum(fills, OwnFill::quantity))
                .plus(benchmark.negated())
                .by(benchmark.size())
                .times(BASIS_POINTS);
        return fills.get(0).buys ? bps : bps.negated();
    }

    private Map<LocalDate, List<MarketBruteForce.Print>> days() {
        return rules.counted(prints).stream()
                .collect(Collectors.groupingBy(
                        print -> rules.market().tradingDate(print.time()), TreeMap::new, Collectors.toList()));
    }

    private List<OrderOnDay> orders(List<OwnFill> fills) {
        Map<LocalDate, List<MarketBruteForce.Print>> days = days();
        List<OrderOnDay> orders = new ArrayList<>();
        fills.stream()
                .collect(Collectors.groupingBy(
                        fill -> Map.entry(fill.order, rules.market().tradingDate(fill.time))))
                .forEach((key, own) ->
                        orders.add(new OrderOnDay(key.getValue(), own, days.getOrDefault(key.getValue(), List.of()))));
        return orders;
    }

    /** The lines of {@code slippage}, in no order, without the columns {@code start}, {@code end} and {@code note}. */
    public List<String> slippage(List<OwnFill> fills) {
        return orders(fills).stream().map(this::line).toList();
    }

    private String line(OrderOnDay order) {
        Ratio shares = rules.splits().entrySet().stream()
                .filter(split -> split.getKey().isAfter(order.date))
                .map(split -> new Ratio(
                        BigInteger.valueOf(split.getValue().get(0)),
                        BigInteger.valueOf(split.getValue().get(1))))
                .reduce(Ratio.of(BigDecimal.ONE), Ratio::times);
        Ratio quantity = sum(order.fills, OwnFill::quantity);
        Ratio volume = volume(order.interval());
        List<@Nullable Ratio> benchmarks = order.benchmarks();
        List<@Nullable Ratio> shown = new ArrayList<>();
        benchmarks.forEach(price -> shown.add(price == null ? null : price.by(shares)));
        OwnFill first = order.fills.get(0);
        List<@Nullable Object> cells = new ArrayList<>();
        Collections.addAll(
                cells,
                first.order,
                MarketBruteForce.INSTRUMENT,
                first.buys ? "buy" : "sell",
                order.date,
                quantity.times(shares),
                notional(order.fills).by(quantity).by(shares));
        Collections.addAll(
                cells,
                shown.get(0),
                order.day.isEmpty() ? null : volume.times(shares),
                volume.isZero() ? null : quantity.by(volume),
                shown.get(1),
                shown.get(3),
                shown.get(2));
        benchmarks.forEach(price -> cells.add(cost(order.fills, price)));
        return joined(cells);
    }

    /** The lines of {@code slippage --by}, by the fills' groups, without the columns {@code currency} and {@code note}. */
    public List<String> groups(List<OwnFill> fills) {
        List<OrderOnDay> orders = orders(fills);
        return fills.stream()
                .map(OwnFill::group)
                .distinct()
                .sorted()
                .map(group -> {
                    Function<OrderOnDay, List<OwnFill>> own = order -> order.fills.stream()
                            .filter(fill -> fill.group.equals(group))
                            .toList();
                    List<OrderOnDay> members = orders.stream()
                            .filter(order -> !own.apply(order).isEmpty())
                            .toList();
                    List<@Nullable Object> cells = new ArrayList<>();
                    BigDecimal notional = members.stream()
                            .map(order -> own.apply(order).stream()
                                    .map(fill -> fill.price.multiply(fill.quantity))
                                    .reduce(BigDecimal.ZERO, BigDecimal::add)
                                    .abs())
                            .reduce(BigDecimal.ZERO, BigDecimal::add);
                    Collections.addAll(
                            cells,
                            group,
                            members.stream()
                                    .map(order -> order.fills.get(0).order)
                                    .distinct()
                                    .count(),
                            notional.stripTrailingZeros().toPlainString());
                    for (int benchmark = 0; benchmark < 4; benchmark++) {
                        Ratio weighted = Ratio.ZERO;
                        Ratio weights = Ratio.ZERO;
                        for (OrderOnDay order : members) {
                            Ratio cost =
                                    cost(own.apply(order), order.benchmarks().get(benchmark));
                            Ratio weight = notional(own.apply(order)).size();
                            weighted = cost == null ? weighted : weighted.plus(cost.times(weight));
                            weights = cost == null ? weights : weights.plus(weight);
                        }
                        cells.add(weights.isZero() ? null : weighted.by(weights));
                    }
                    return joined(cells);
                })
                .toList();
    }

    /** The lines of {@code profile}, in no order, without the column {@code cumulative}. */
    public List<String> profile(Duration bar, int newest) {
        ReferenceMarket market = rules.market();
        List<List<MarketBruteForce.Print>> days = new ArrayList<>();
        days().forEach((date, day) -> {
            if (!volume(day).isZero()
                    && !market.sessions(date).isEmpty()
                    && !market.earlyCloses().containsKey(date)) {
                days.add(day);
            }
        });
        List<List<MarketBruteForce.Print>> counted = days.subList(Math.max(0, days.size() - newest), days.size());
        Map<Map.Entry<LocalTime, Boolean>, Ratio> shares = new HashMap<>();
        for (List<MarketBruteForce.Print> day : counted) {
            List<ReferenceMarket.Session> sessions =
                    market.sessions(market.tradingDate(day.get(0).time()));
            Instant close = sessions.get(sessions.size() - 1).close();
            Ratio whole = volume(day).times(Ratio.of(BigDecimal.valueOf(counted.size())));
            for (MarketBruteForce.Print print : day) {
                boolean auction = market.isRegular(print.time(), print.ofAuction())
                        && (Boolean.TRUE.equals(print.ofAuction())
                                || !print.time().isBefore(close))
                        && market.tradingDate(close).equals(market.tradingDate(print.time()));
                Instant start = auction ? close : market.barStart(print.time(), bar);
                shares.merge(
                        Map.entry(LocalTime.ofInstant(start, market.zone()), auction),
                        Ratio.of(print.volume()).by(whole),
                        Ratio::plus);
            }
        }
        return shares.entrySet().stream()
                .filter(share -> !share.getValue().isZero())
                .map(share -> joined(Arrays.asList(
                        MarketBruteForce.INSTRUMENT,
                        DateTimeFormatter.ISO_LOCAL_TIME.format(share.getKey().getKey()),
                        share.getValue(),
                        counted.size(),
                        share.getKey().getValue())))
                .toList();
    }

    private static String joined(List<? extends @Nullable Object> cells) {
        StringJoiner line = new StringJoiner(",");
        cells.forEach(cell -> line.add(Objects.toString(cell, "")));
        return line.toString();
    }
}
