package dev.proofload.mqtt.accounting;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one publisher that one {@link Recipient} has yet to get. A message that has arrived takes no memory.
 * The publisher's thread and the subscriber's share it under its lock.
 */
final class PendingMessages {
    static final int PAGE = 32;

    /** Spares a publisher that is hardly behind when others have filled the expected messages. */
    private static final int PAGES_ALWAYS_ALLOWED = 4;

    private static final int STREAMS_REMEMBERED = 1000;
    // A slot is 0 when nothing is open. Otherwise: the stream in the high half, then the period, the window and these
    // bits.
    private static final long AWAITED = 1;
    private static final long OPTIONAL = 2;
    private static final long RELIABLE = 4;
    private static final long QUEUED = 8;
    private static final int WINDOW_SHIFT = 4;
    private static final int WINDOW_MASK = 0xffff;
    private static final int PERIOD_SHIFT = 20;

    enum Arrival {
        FIRST,
        REORDERED,
        NOT_OPEN
    }

    private static final class Page {
        private final long[] slots = new long[PAGE];
        private final long firstSequence;
        private int open;

        Page(long number) {
            firstSequence = number * PAGE;
        }
    }

    private final ExpectedMessages expectedMessages;
    private final Recipient recipient;
    private final NavigableMap<Long, Page> pages = new TreeMap<>();
    /** The highest sequence that arrived, for each topic and QoS. */
    private final Map<Integer, Long> highest = new HashMap<>(2);

    private long forgottenBelow;

    PendingMessages(ExpectedMessages expectedMessages, Recipient recipient) {
        this.expectedMessages = expectedMessages;
        this.recipient = recipient;
    }

    /** {@code stream} stands for the topic and the published QoS. What is not {@code awaited} may arrive or not. */
    synchronized void expect(long sequence, int stream, boolean reliable, boolean awaited) {
        if (recipient.isClosed()) {
            return;
        }
        Page page = pages.get(sequence / PAGE);
        if (page == null) {
            if (!expectedMessages.takePage() && pages.size() > PAGES_ALWAYS_ALLOWED) {
                Map.Entry<Long, Page> oldest = pages.pollFirstEntry();
                writeOff(oldest.getValue(), Counts.FORGOTTEN);
                forgottenBelow = (oldest.getKey() + 1) * PAGE;
                expectedMessages.returnPages(1);
            }
            page = new Page(sequence / PAGE);
            pages.put(sequence / PAGE, page);
        }
        page.slots[(int) (sequence % PAGE)] = ((long) stream << Integer.SIZE)
                | ((long) expectedMessages.windows.current() << WINDOW_SHIFT)
                | (awaited ? (long) expectedMessages.levelLoss.expect() << PERIOD_SHIFT : 0)
                | (recipient.isOnline() ? 0 : QUEUED)
                | (reliable ? RELIABLE : 0)
                | (awaited ? AWAITED : OPTIONAL);
        page.open++;
        recipient.awaitMore(awaited ? 1 : 0);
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
        recipient.awaitMore(-(slot & AWAITED));
        if (--page.open == 0) {
            pages.remove(sequence / PAGE);
            expectedMessages.returnPages(1);
        }
        if (recipient.isShared()) {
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
        pages.values().forEach(page -> writeOff(page, excuse));
    }

    /** Awaits nothing more of what was published while the session was away. */
    synchronized void expire() {
        for (Page page : pages.values()) {
            for (int at = 0; at < PAGE; at++) {
                if ((page.slots[at] & QUEUED) != 0 && !isOvertaken(page, at) && release(page, at)) {
                    expectedMessages.counts.add(Counts.EXPIRED, 1);
                }
            }
        }
    }

    synchronized void countMissing(int period, LevelLoss.Missing missing) {
        for (Page page : pages.values()) {
            for (int at = 0; at < PAGE; at++) {
                long slot = page.slots[at];
                if ((slot & AWAITED) != 0 && period(slot) == period) {
                    missing.add(isOvertaken(page, at), (slot & RELIABLE) != 0);
                }
            }
        }
    }

    synchronized void clear() {
        expectedMessages.returnPages(pages.size());
        pages.clear();
    }

    private void writeOff(Page page, @Nullable String excuse) {
        for (int at = 0; at < PAGE; at++) {
            long slot = page.slots[at];
            if (!release(page, at)) {
                continue;
            }
            if (excuse == null || isOvertaken(page, at)) {
                expectedMessages.counts.countLost(1, (slot & RELIABLE) != 0);
                expectedMessages.windows.lostIn(((int) slot >>> WINDOW_SHIFT) & WINDOW_MASK, 1);
                expectedMessages.levelLoss.lostIn(period(slot), (slot & RELIABLE) != 0);
            } else {
                expectedMessages.counts.add(excuse, 1);
            }
        }
    }

    private boolean release(Page page, int at) {
        boolean awaited = (page.slots[at] & AWAITED) != 0;
        if (awaited) {
            page.slots[at] ^= AWAITED | OPTIONAL;
            recipient.awaitMore(-1);
        }
        return awaited;
    }

    private boolean isOvertaken(Page page, int at) {
        return page.firstSequence + at < highest.getOrDefault(stream(page.slots[at]), 0L);
    }

    private static int period(long slot) {
        return (int) slot >>> PERIOD_SHIFT;
    }

    private static int stream(long slot) {
        return (int) (slot >> Integer.SIZE);
    }
}
