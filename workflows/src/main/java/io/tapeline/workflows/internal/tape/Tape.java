package io.tapeline.workflows.internal.tape;

import io.tapeline.indicators.internal.Market;
import io.tapeline.pipelines.BadInputException;
import io.tapeline.transforms.internal.Locations;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * What the tape holds: its manifest.
 *
 * @param version raised by one each time that it is stored; 0 if it never has been
 * @param lastSerial that of the newest delivery
 * @param orphans the corrections whose trade is not on their own date
 */
public record Tape(long version, long lastSerial, List<Delivery> deliveries, List<Orphan> orphans) {
    public static final Tape EMPTY = new Tape(0, 0, List.of(), List.of());

    /** In the order in which a batch command would read the files. */
    public Tape {
        deliveries = deliveries.stream()
                .sorted(Comparator.comparing(Delivery::key).thenComparingLong(Delivery::serial))
                .toList();
    }

    public Tape with(List<Delivery> others) {
        return new Tape(
                version,
                Math.max(
                        lastSerial,
                        others.stream().mapToLong(Delivery::serial).max().orElse(0)),
                others,
                orphans);
    }

    public Tape map(UnaryOperator<Delivery> change) {
        return with(deliveries.stream().map(change).toList());
    }

    /**
     * Takes in a file that has been read. One that comes again under its name replaces what the old one gave for the days
     * that it has lines of, and all of the old one if that name has a date. A correction alone replaces no trades.
     */
    public Tape plus(Delivery arrived, Market market) {
        Set<LocalDate> traded = arrived.days(market, part -> !part.corrects());
        Set<LocalDate> any = arrived.days(market, part -> true);
        List<Delivery> all = new ArrayList<>(List.of(arrived));
        for (Delivery old : deliveries) {
            if (old.serial() == arrived.serial()) {
                continue;
            }
            if (!old.key().equals(arrived.key())) {
                all.add(old);
            } else if (arrived.dateInName().isEmpty()) {
                old.keeping(part -> !(part.corrects() ? any : traded).containsAll(part.days(market)))
                        .ifPresent(all::add);
            }
        }
        return with(all);
    }

    /**
     * Forgets what some deliveries gave a day. A file of trades keeps its corrections until the last of its days goes,
     * so that dropping a day does not undo what a later day's file said of it.
     */
    public Tape without(LocalDate day, Predicate<Delivery> forgotten, Market market) {
        List<Delivery> rest = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            if (!forgotten.test(delivery)) {
                rest.add(delivery);
                continue;
            }
            boolean hasTrades = delivery.hasTrades();
            Predicate<Part> dropped =
                    part -> part.corrects() != hasTrades && part.days(market).contains(day);
            if (delivery.parts().stream()
                    .filter(dropped)
                    .anyMatch(part -> part.days(market).size() > 1)) {
                throw new BadInputException(
                        "--drop cannot part " + day + " from the day beside it, since " + delivery.name()
                                + " went on the tape when the market's days ended at another time; deliver it again first");
            }
            delivery.keeping(dropped.negate())
                    .filter(left -> left.hasTrades() == hasTrades)
                    .ifPresent(rest::add);
        }
        return with(rest);
    }

    /** Lets go of the trades of some days, which are then frozen. Corrections are small, and stay. */
    public Tape pruned(Set<LocalDate> days, Market market) {
        return map(delivery -> delivery.map(
                part -> part.isKept() && !part.corrects() && !delivery.setAside() && days.containsAll(part.days(market))
                        ? part.gone()
                        : part));
    }

    /** The delivery whose tape file a failure names, if any. */
    public Optional<Delivery> namedIn(String failure) {
        return deliveries.stream()
                .filter(delivery -> delivery.parts().stream()
                        .anyMatch(part -> part.isKept()
                                && failure.contains(part.file().date() + "/"
                                        + Locations.name(part.file().path()) + " ")))
                .findFirst();
    }
}
