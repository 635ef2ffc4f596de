package io.tapeline.indicators.internal;

import java.io.Serializable;
import java.time.Duration;
import java.time.LocalTime;
import java.util.List;
import java.util.TreeSet;

/** The times of each day at which the VWAP is wanted. */
public sealed interface Cutoffs extends Serializable {

    /** The period that ends just after the day's first cut-off at or after a time, or with the day if there is none. */
    Period upTo(long time, Day day);

    /** The day's first cut-off at or after a time, or something past the day's last instant if there is none. */
    long next(long time, Day day);

    /** Given times of day. */
    record At(List<LocalTime> times) implements Cutoffs {
        public static final At USUAL = new At(List.of(LocalTime.of(9, 0), LocalTime.NOON, LocalTime.of(17, 0)));

        public At {
            if (times.isEmpty()) {
                throw new IllegalArgumentException("the VWAP needs at least one time of day");
            }
            times = List.copyOf(new TreeSet<>(times));
        }

        @Override
        public Period upTo(long time, Day day) {
            int passed = countBefore(time, day);
            long start = passed == 0 ? day.start() : day.at(times.get(passed - 1)) + 1;
            return new Period(start, next(time, day) + 1).within(day.start(), day.end());
        }

        @Override
        public long next(long time, Day day) {
            int passed = countBefore(time, day);
            return passed == times.size() ? day.end() : day.at(times.get(passed));
        }

        @Override
        public String toString() {
            return "at " + times;
        }

        private int countBefore(long time, Day day) {
            int low = 0;
            int high = times.size();
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (day.at(times.get(middle)) < time) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }
    }

    /** The start of the day, and every step after it until the day ends. */
    record Every(Duration step) implements Cutoffs {
        public Every {
            Spans.require("the step", step, Duration.ofSeconds(1), Duration.ofHours(12));
        }

        @Override
        public Period upTo(long time, Day day) {
            return Period.onGrid(time, day.start() + 1, step.toNanos()).within(day.start(), day.end());
        }

        @Override
        public long next(long time, Day day) {
            return time + Math.floorMod(day.start() - time, step.toNanos());
        }

        @Override
        public String toString() {
            return "every " + Spans.format(step);
        }
    }
}
