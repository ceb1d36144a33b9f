package dev.proofload.cli.remote.engine;

import dev.proofload.cli.remote.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** One party's waiting messages, and when it was last heard from. Thread-safe. */
final class Mailbox {
    /** Hours of intervals; a party that collects nothing is given up long before. */
    private static final int MOST_WAITING = 10_000;

    private static final long LONGEST_WAIT_MILLIS = 250;

    private final BlockingQueue<Message> waiting = new LinkedBlockingQueue<>(MOST_WAITING);
    private volatile long heardAtNanos = System.nanoTime();

    void post(Message message) {
        waiting.add(message);
    }

    List<Message> collect() {
        heard();
        List<Message> messages = new ArrayList<>();
        try {
            Message first = waiting.poll(LONGEST_WAIT_MILLIS, TimeUnit.MILLISECONDS);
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
