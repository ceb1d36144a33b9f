package dev.proofload.mqtt;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one publisher that one {@link Audience} has yet to get. A message that has arrived takes no memory.
 * The publisher's thread and the subscriber's share it under its lock.
 */
final class Track {
    static final int PAGE = 32;

    /** Spares a publisher that is hardly behind when others have filled the ledger. */
    private static final int PAGES_ALWAYS_ALLOWED = 4;

    private static final int STREAMS_REMEMBERED = 1000;
    // A slot is 0 when nothing is open. Otherwise: the stream in the high half, then the round, then these bits.
    private static final long AWAITED = 1;
    private static final long OPTIONAL = 2;
    private static final long RELIABLE = 4;
    private static final int ROUND_SHIFT = 3;

    enum Arrival {
        FIRST,
        REORDERED,
        NOT_OPEN
    }

    private static final class Page {
        private final long[] slots = new long[PAGE];
        private int open;
    }

    private final Ledger ledger;
    private final Audience audience;
    private final NavigableMap<Long, Page> pages = new TreeMap<>();
    /** The highest sequence that arrived, for each topic and QoS. */
    private final Map<Integer, Long> highest = new HashMap<>(2);

    private long forgottenBelow;

    Track(Ledger ledger, Audience audience) {
        this.ledger = ledger;
        this.audience = audience;
    }

    /** {@code stream} stands for the topic and the published QoS. What is not {@code awaited} may arrive or not. */
    synchronized void expect(long sequence, int stream, boolean reliable, boolean awaited) {
        if (audience.isClosed()) {
            return;
        }
        Page page = pages.get(sequence / PAGE);
        if (page == null) {
            if (!ledger.takePage() && pages.size() > PAGES_ALWAYS_ALLOWED) {
                Map.Entry<Long, Page> oldest = pages.pollFirstEntry();
                writeOff(oldest.getKey(), oldest.getValue(), Counts.FORGOTTEN);
                forgottenBelow = (oldest.getKey() + 1) * PAGE;
                ledger.returnPages(1);
            }
            page = new Page();
            pages.put(sequence / PAGE, page);
        }
        page.slots[(int) (sequence % PAGE)] = ((long) stream << Integer.SIZE)
                | ((long) ledger.rounds.current() << ROUND_SHIFT)
                | (reliable ? RELIABLE : 0)
                | (awaited ? AWAITED : OPTIONAL);
        page.open++;
        audience.awaitMore(awaited ? 1 : 0);
    }

    /** Its publish failed, so it may arrive or not. */
    synchronized void withdraw(long sequence) {
        Page page = pages.get(sequence / PAGE);
        if (page != null) {
            release(page, (int) (sequence % PAGE));
        }
    }

    synchronized Arrival arrived(long sequence) {
        Page page = pages.get(sequence / PAGE);
        int at = (int) (sequence % PAGE);
        if (page == null || page.slots[at] == 0) {
            return Arrival.NOT_OPEN;
        }
        long slot = page.slots[at];
        page.slots[at] = 0;
        audience.awaitMore(-(slot & AWAITED));
        if (--page.open == 0) {
            pages.remove(sequence / PAGE);
            ledger.returnPages(1);
        }
        if (audience.isShared()) {
            return Arrival.FIRST;
        }
        if (highest.size() > STREAMS_REMEMBERED) {
            highest.clear();
        }
        return highest.merge(stream(slot), sequence, Math::max) > sequence ? Arrival.REORDERED : Arrival.FIRST;
    }

    synchronized boolean isEmpty() {
        return pages.isEmpty();
    }

    synchronized boolean remembers(long sequence) {
        return sequence >= forgottenBelow;
    }

    /** Awaits nothing more. What a later message overtook is lost; the rest is too, unless it has an excuse. */
    synchronized void writeOff(@Nullable String excuse) {
        pages.forEach((number, page) -> writeOff(number, page, excuse));
    }

    synchronized void clear() {
        ledger.returnPages(pages.size());
        pages.clear();
    }

    private void writeOff(long number, Page page, @Nullable String excuse) {
        for (int at = 0; at < PAGE; at++) {
            long slot = page.slots[at];
            if (!release(page, at)) {
                continue;
            }
            if (excuse == null || number * PAGE + at < highest.getOrDefault(stream(slot), 0L)) {
                ledger.counts.countLost(1, (slot & RELIABLE) != 0);
                ledger.rounds.lostIn((int) slot >>> ROUND_SHIFT, 1);
            } else {
                ledger.counts.add(excuse, 1);
            }
        }
    }

    private boolean release(Page page, int at) {
        boolean awaited = (page.slots[at] & AWAITED) != 0;
        if (awaited) {
            page.slots[at] ^= AWAITED | OPTIONAL;
            audience.awaitMore(-1);
        }
        return awaited;
    }

    private static int stream(long slot) {
        return (int) (slot >> Integer.SIZE);
    }
}
