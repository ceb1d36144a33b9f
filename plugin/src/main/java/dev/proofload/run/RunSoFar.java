package dev.proofload.run;

import dev.proofload.results.RunInfo;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Interval;
import dev.proofload.verdict.Judge;
import dev.proofload.verdict.Summary;
import java.io.IOException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A run's folded intervals, which any thread may look at while the run goes on. No user takes its lock, and the recorder
 * never waits for it: an interval that comes during a look is folded after it.
 */
public final class RunSoFar {
    private final ReentrantLock lock = new ReentrantLock();
    private final Aggregate aggregate = new Aggregate();
    private final Queue<Interval> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicLong version = new AtomicLong();
    private final List<Runnable> viewerWaits = new CopyOnWriteArrayList<>();
    private volatile RunInfo info;
    private volatile @Nullable Summary ended;

    /** It must keep nothing of the summary. Until the run has ended, the summary's verdict means nothing. */
    public interface Reader<T> {
        T read(Summary summary, boolean ended) throws IOException;
    }

    RunSoFar(RunInfo info) {
        this.info = info;
    }

    /** Rises whenever a look would show something new. */
    public long version() {
        return version.get();
    }

    public boolean hasEnded() {
        return ended != null;
    }

    /** Judges the run up to now, on the calling thread. */
    public <T> T look(Reader<T> reader) throws IOException {
        lock.lock();
        try {
            fold();
            Summary whole = ended;
            return whole != null ? reader.read(whole, true) : reader.read(Judge.judge(info, aggregate), false);
        } finally {
            lock.unlock();
        }
    }

    /** A short wait that lets viewers see the verdict. It may be run twice, and at once by two threads. */
    public void holdEndFor(Runnable viewerWait) {
        viewerWaits.add(viewerWait);
    }

    void awaitViewers() {
        viewerWaits.forEach(Runnable::run);
    }

    /** Takes it masked, since masking shares locks with the users. */
    void describe(RunInfo masked) {
        info = masked;
    }

    void add(Interval interval) {
        waiting.add(interval);
        if (lock.tryLock()) {
            try {
                fold();
            } finally {
                lock.unlock();
            }
        }
        version.incrementAndGet();
    }

    /** Call after the last interval. Even reading a summary changes its histograms, so no look runs beside the reader. */
    void conclude(RunInfo last, Consumer<Summary> reader) {
        lock.lock();
        try {
            fold();
            Summary whole = Judge.judge(last, aggregate);
            reader.accept(whole);
            ended = whole;
            version.incrementAndGet();
        } finally {
            lock.unlock();
        }
    }

    private void fold() {
        for (Interval next = waiting.poll(); next != null; next = waiting.poll()) {
            aggregate.add(next);
        }
    }
}
