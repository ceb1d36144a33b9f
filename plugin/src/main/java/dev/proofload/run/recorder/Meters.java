package dev.proofload.run.recorder;

import dev.proofload.results.Example;
import dev.proofload.results.measures.Distribution;
import dev.proofload.results.measures.Gauge;
import dev.proofload.results.measures.Measures;
import dev.proofload.settings.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;

/**
 * Where features record their own {@link Measures}, from any thread. Keep a counter or a timer in a field on a hot
 * path; the other methods share one lock.
 */
public final class Meters {
    private final Map<String, Counter> counters = new ConcurrentHashMap<>();
    private final Map<String, Timer> timers = new ConcurrentHashMap<>();
    private final List<Runnable> polls = new CopyOnWriteArrayList<>();
    private final Secrets secrets;
    private Measures occasional = new Measures();

    /** A counter that never blocks. */
    public static final class Counter {
        private final LongAdder total = new LongAdder();
        private long taken;

        public void add(long amount) {
            total.add(amount);
        }

        public void increment() {
            total.increment();
        }

        /** Since the run began. */
        public long total() {
            return total.sum();
        }

        private long take() {
            long before = taken;
            taken = total.sum();
            return taken - before;
        }
    }

    /** Durations. Its lock is held for a few additions. */
    public static final class Timer {
        private Distribution durations = new Distribution();

        public synchronized void recordNanos(long nanos) {
            durations.record(nanos / 1000);
        }

        private synchronized Distribution take() {
            Distribution taken = durations;
            durations = new Distribution();
            return taken;
        }
    }

    public Meters(Secrets secrets) {
        this.secrets = secrets;
    }

    /** Asking for a counter makes its name known to the run, even if it stays at zero. */
    public Counter counter(String name) {
        return counters.computeIfAbsent(name, absent -> {
            declare(name);
            return new Counter();
        });
    }

    public Timer timer(String name) {
        return timers.computeIfAbsent(name, absent -> new Timer());
    }

    public synchronized void gauge(String name, double value) {
        occasional.read(name, Gauge.of(value));
    }

    public synchronized void example(String name, String text) {
        occasional.illustrate(name, new Example(System.currentTimeMillis(), secrets.mask(text)));
    }

    /** For what was worked out apart from the run, with its secrets masked. */
    public synchronized void add(Measures measures) {
        occasional.add(measures);
    }

    public Set<String> counterNames() {
        return Set.copyOf(counters.keySet());
    }

    /** Runs just before each interval is cut, to read gauges. It must be quick. */
    public void poll(Runnable reading) {
        polls.add(reading);
    }

    /** Only the recorder calls this, under its own lock. */
    public void drainInto(Measures measures) {
        polls.forEach(Runnable::run);
        counters.forEach((name, counter) -> {
            long amount = counter.take();
            if (amount != 0) {
                measures.count(name, amount);
            }
        });
        timers.forEach((name, timer) -> {
            Distribution durations = timer.take();
            if (durations.count() > 0) {
                measures.time(name, durations);
            }
        });
        measures.add(takeOccasional());
    }

    private synchronized void declare(String counter) {
        occasional.count(counter, 0);
    }

    private synchronized Measures takeOccasional() {
        Measures taken = occasional;
        occasional = new Measures();
        return taken;
    }
}
