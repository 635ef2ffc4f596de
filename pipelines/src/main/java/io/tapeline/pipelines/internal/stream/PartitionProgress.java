package io.tapeline.pipelines.internal.stream;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Works out the latest moment at which all that a partition held has been read.
 *
 * <p>In a run that keeps its state, records count as read only once a checkpoint has them. So the idle clock never
 * sends a row made of records that a crash could make the job forget, which is what keeps revisions true across one.
 */
final class PartitionProgress {
    private static final int MAX_SIGHTINGS = 1024;

    private final Deque<Sighting> sightings = new ArrayDeque<>();
    private long settled;
    private long readUpTo = Standing.NEVER;
    private long end;

    private record Sighting(long time, long end) {}

    PartitionProgress(long position) {
        settled = position;
        end = position;
    }

    /** Notes that at this time the partition ended at this offset. */
    void sawEnd(long time, long offset) {
        if (sightings.size() == MAX_SIGHTINGS) {
            sightings.removeLast();
        }
        sightings.add(new Sighting(time, offset));
        end = offset;
    }

    /** Notes that the records before this offset count as read. */
    void settle(long offset) {
        settled = Math.max(settled, offset);
    }

    long readUpTo() {
        while (!sightings.isEmpty() && sightings.element().end <= settled) {
            readUpTo = Math.max(readUpTo, sightings.remove().time);
        }
        return readUpTo;
    }

    long lagAt(long position) {
        return Math.max(0, end - position);
    }
}
