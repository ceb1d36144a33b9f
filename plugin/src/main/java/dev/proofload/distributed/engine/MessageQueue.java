package dev.proofload.distributed.engine;

import dev.proofload.distributed.EngineMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One party's waiting messages, and when it was last heard from. Thread-safe. */
final class MessageQueue {
    /** Hours of intervals; a party that collects nothing is given up long before. */
    private static final int MOST_WAITING = 10_000;

    private static final long LONGEST_WAIT_MILLIS = 250;

    private final BlockingQueue<EngineMessage> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
    private volatile long heardAtNanos = System.nanoTime();

    void post(EngineMessage message) {
        waiting.add(message);
    }

    List<EngineMessage> collect() {
        heard();
        List<EngineMessage> messages = new ArrayList<>();
        try {
            EngineMessage first = waiting.poll(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS);
            if (first != null) {
                messages.add(first);
                waiting.drainTo(messages);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return messages;
    }

    void heard() {
        heardAtNanos = System.nanoTime();
    }

    /** Silence counts only after this time. */
    void expectWithin(Duration time) {
        heardAtNanos = System.nanoTime() + time.toNanos();
    }

    boolean isSilentFor(Duration time) {
        return System.nanoTime() - heardAtNanos > time.toNanos();
    }
}
