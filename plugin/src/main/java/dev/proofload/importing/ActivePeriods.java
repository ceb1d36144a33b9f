package dev.proofload.importing;

import dev.proofload.results.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The stretches of time in which samples were under way, from samples in any order. Bounded; for one thread. */
final class ActivePeriods {
    private static final int MOST = 10_000;

    private NavigableMap<Long, Long> endByStart = new TreeMap<>();
    private long joinMillis;

    // The stretch that is growing stays out of the map, since most samples only extend it.
    private long from;
    private long to = -1;

    /** Gaps of up to {@code joinMillis} are not kept, nor are longer ones once there are thousands. */
    ActivePeriods(long joinMillis) {
        this.joinMillis = joinMillis;
    }

    void add(long start, long end) {
        if (from <= to && start <= to + joinMillis && end >= from - joinMillis) {
            from = Math.min(from, start);
            to = Math.max(to, end);
            return;
        }
        putGrowing();
        from = start;
        to = end;
        while (endByStart.size() > MOST) {
            NavigableMap<Long, Long> finer = endByStart;
            endByStart = new TreeMap<>();
            joinMillis *= 2;
            finer.forEach(this::put);
        }
    }

    /** The times between the stretches, in order. */
    List<Span> gaps() {
        putGrowing();
        List<Span> gaps = new ArrayList<>();
        endByStart.values().forEach(end -> {
            Long next = endByStart.higherKey(end);
            if (next != null) {
                gaps.add(new Span(end, next));
            }
        });
        return gaps;
    }

    private void putGrowing() {
        if (from <= to) {
            put(from, to);
        }
    }

    private void put(long start, long end) {
        long first = start;
        long last = end;
        Map.Entry<Long, Long> near = endByStart.floorEntry(last + joinMillis);
        while (near != null && near.getValue() >= first - joinMillis) {
            first = Math.min(first, near.getKey());
            last = Math.max(last, near.getValue());
            endByStart.remove(near.getKey());
            near = endByStart.floorEntry(last + joinMillis);
        }
        endByStart.put(first, last);
    }
}
