package dev.proofload.load.jmeter;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.apache.jmeter.threads.JMeterThread;

/** The live threads of one group, and the ways JMeter stops them. Safe for any thread. */
final class UserThreads {
    private final Map<JMeterThread, Thread> live = new ConcurrentHashMap<>();
    private volatile boolean stopping;

    void start(JMeterThread user, ThreadFactory threads) {
        Thread thread = threads.newThread(user);
        thread.setName(user.getThreadName());
        live.put(user, thread);
        if (stopping) {
            user.stop();
        }
        thread.start();
    }

    void finished(JMeterThread user) {
        live.remove(user);
    }

    int count() {
        return live.size();
    }

    /** With {@code now}, samples and pauses are interrupted; without, they finish. */
    void stopAll(boolean now) {
        stopping = true;
        live.forEach((user, thread) -> stop(user, thread, now));
    }

    boolean stop(String name, boolean now) {
        return live.entrySet().stream()
                .filter(user -> user.getKey().getThreadName().equals(name))
                .findFirst()
                .map(user -> stop(user.getKey(), user.getValue(), now))
                .orElse(false);
    }

    /** Answers whether all have ended within the time. */
    boolean await(Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        for (Thread thread : live.values()) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
        return live.values().stream().noneMatch(Thread::isAlive);
    }

    private static boolean stop(JMeterThread user, Thread thread, boolean now) {
        user.stop();
        if (now) {
            user.interrupt();
            thread.interrupt();
        }
        return true;
    }
}
