package dev.proofload.run;

import dev.proofload.results.Cause;
import dev.proofload.results.Finding;
import dev.proofload.results.Interval;
import dev.proofload.results.LabelCap;
import dev.proofload.results.Outcomes;
import dev.proofload.results.Printable;
import dev.proofload.results.Role;
import dev.proofload.results.Step;
import dev.proofload.results.Tally;
import dev.proofload.settings.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cuts what a run records into intervals: at each second of the wall clock, and where the warm-up or a step ends.
 * Any thread may record. Subscribers get the intervals in order on the recorder's own thread, so no user waits for a
 * report.
 */
public final class Recorder {
    private static final Logger LOG = LoggerFactory.getLogger(Recorder.class);
    private static final int MOST_KEPT_BEFORE_LOAD = 120;

    private final Secrets secrets;
    private final long clockOffsetMillis;
    private final Meters meters;
    private final Map<Role, Map<String, LabelRecorder>> byGivenLabel = new EnumMap<>(Role.class);
    private final List<Consumer<Interval>> subscribers = new CopyOnWriteArrayList<>();
    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(1, Daemons.named("recorder"));

    private final Map<Role, Map<String, LabelRecorder>> byCountedLabel = new EnumMap<>(Role.class);
    private final LabelCap cap = new LabelCap();
    private final Headcount headcount = new Headcount();
    private final Map<String, Step> stepsByGroup = new TreeMap<>();
    private final List<Interval> beforeLoad = new ArrayList<>();
    private Tally pending = new Tally();
    private long intervalStart;
    private Duration warmUp = Duration.ZERO;
    private boolean loadStarted;
    private boolean closed;

    Recorder(Secrets secrets, long clockOffsetMillis) {
        this.clockOffsetMillis = clockOffsetMillis;
        intervalStart = now();
        this.secrets = secrets;
        this.meters = new Meters(secrets);
        for (Role role : Role.values()) {
            byGivenLabel.put(role, new ConcurrentHashMap<>());
            byCountedLabel.put(role, new HashMap<>());
        }
        clock.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    public Meters meters() {
        return meters;
    }

    /** The time of the intervals, in epoch milliseconds. Engines keep their controller's, whatever their own clocks say. */
    public long now() {
        return System.currentTimeMillis() + clockOffsetMillis;
    }

    public LabelRecorder label(Role role, String label) {
        LabelRecorder known = Objects.requireNonNull(byGivenLabel.get(role)).get(label);
        return known != null ? known : admit(role, label, Printable.of(secrets.maskKnown(label)));
    }

    public synchronized void count(Cause cause, long count) {
        pending.causes().count(cause, count);
    }

    /**
     * A subscriber must leave the interval as it is; the others get the same one. Starting a plan can take seconds, so
     * one that comes before the load also gets the intervals that were cut before it came.
     */
    public synchronized void subscribe(Consumer<Interval> subscriber) {
        List<Interval> missed = List.copyOf(beforeLoad);
        if (!closed) {
            clock.execute(() -> {
                missed.forEach(interval -> deliver(interval, subscriber));
                subscribers.add(subscriber);
            });
        }
    }

    /** The warm-up counts from the start of the first user. Of several, the longest holds. */
    public synchronized void warmUpFor(Duration duration) {
        warmUp = ObjectUtils.max(warmUp, duration);
    }

    /** Zero once it is over. */
    public synchronized Duration warmUp() {
        return warmUp;
    }

    /** Starts the warm-up, also on an engine whose first user is not the run's first. */
    public synchronized void loadBegins() {
        if (!loadStarted && !warmUp.isZero()) {
            later(warmUp.toMillis(), this::endWarmUp);
        }
        loadStarted = true;
        beforeLoad.clear();
    }

    public synchronized void userStarted() {
        loadBegins();
        headcount.change(1, now());
    }

    public synchronized void userEnded() {
        headcount.change(-1, now());
    }

    public synchronized int users() {
        return headcount.users();
    }

    /** The users of the step that is being held, or else those who are live. */
    public synchronized int level() {
        Step step = stepsByGroup.isEmpty() ? null : currentStep();
        return step == null ? headcount.users() : step.users();
    }

    /** Everything recorded from now on belongs to this step, together with those that other groups are holding. */
    public synchronized void enter(Step step) {
        cut();
        stepsByGroup.put(step.group(), step);
    }

    public synchronized void leaveSteps(String group) {
        cut();
        stepsByGroup.remove(group);
    }

    /** Hands the subscribers an interval that was recorded elsewhere. */
    public synchronized void adopt(Interval interval) {
        if (!closed) {
            clock.execute(() -> deliver(interval));
        }
    }

    /** Returns once the subscribers have had every interval cut so far. */
    public void awaitDelivery() {
        afterDelivery(() -> {}).join();
    }

    synchronized void report(Finding finding) {
        pending.report(finding);
    }

    synchronized void start() {
        later(1000 - now() % 1000, () -> {
            cut();
            start();
        });
    }

    /** Cuts the last interval and returns once the subscribers have had it. Anything recorded later is dropped. */
    void close() {
        CompletableFuture<Void> delivered;
        synchronized (this) {
            cut();
            delivered = afterDelivery(clock::shutdown);
            closed = true;
        }
        delivered.join();
    }

    private synchronized CompletableFuture<Void> afterDelivery(Runnable action) {
        return closed ? CompletableFuture.allOf() : CompletableFuture.runAsync(action, clock);
    }

    private synchronized LabelRecorder admit(Role role, String given, String shown) {
        boolean admitted = cap.admits(shown);
        if (!admitted) {
            pending.report(LabelCap.REACHED);
        }
        LabelRecorder recorder = Objects.requireNonNull(byCountedLabel.get(role))
                .computeIfAbsent(admitted ? shown : LabelCap.OTHERS, LabelRecorder::new);
        // Any number of given labels can be shown as one.
        Map<String, LabelRecorder> known = Objects.requireNonNull(byGivenLabel.get(role));
        if (admitted && known.size() < 2 * LabelCap.MOST_LABELS) {
            known.put(given, recorder);
        }
        return recorder;
    }

    private synchronized void endWarmUp() {
        cut();
        warmUp = Duration.ZERO;
    }

    private synchronized void cut() {
        if (closed) {
            return;
        }
        meters.drainInto(pending.measures());
        Tally tally = pending;
        pending = new Tally();
        byCountedLabel.forEach((role, recorders) -> recorders.forEach((label, recorder) -> {
            Outcomes outcomes = recorder.take();
            if (outcomes.count() > 0) {
                tally.label(role, label).add(outcomes);
            }
        }));
        long now = now();
        Headcount.Stretch load = headcount.take(now);
        Interval interval =
                new Interval(intervalStart, load.active(), load.userMillis(), !warmUp.isZero(), currentStep(), tally);
        intervalStart = now;
        if (!loadStarted && beforeLoad.size() < MOST_KEPT_BEFORE_LOAD) {
            beforeLoad.add(interval);
        }
        clock.execute(() -> deliver(interval));
    }

    private @Nullable Step currentStep() {
        return stepsByGroup.values().stream()
                .reduce((one, other) -> new Step(
                        one.group() + Step.JOINT + other.group(),
                        Math.max(one.number(), other.number()),
                        one.users() + other.users()))
                .orElse(null);
    }

    private void deliver(Interval interval) {
        subscribers.forEach(subscriber -> deliver(interval, subscriber));
    }

    private void deliver(Interval interval, Consumer<Interval> subscriber) {
        try {
            subscriber.accept(interval);
        } catch (RuntimeException e) {
            LOG.warn("Could not pass on an interval", e);
            report(Finding.inconclusive("recording-failed", "Part of the run was not recorded: " + e));
        }
    }

    private void later(long millis, Runnable action) {
        if (!closed) {
            var unused = clock.schedule(action, millis, TimeUnit.MILLISECONDS);
        }
    }
}
