package dev.proofload.run.recorder;

import dev.proofload.concurrent.Daemons;
import dev.proofload.results.Finding;
import dev.proofload.results.LabelCap;
import dev.proofload.results.Printable;
import dev.proofload.results.Role;
import dev.proofload.results.intervals.FaultEvent;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.RunOutline;
import dev.proofload.results.measures.Tally;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.ShownTraffic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cuts what a run records into intervals: at each second of the wall clock, and where the warm-up, a step or a fault ends.
 * Any thread may record. Subscribers get the intervals in order on the recorder's own thread, so no user waits for a
 * report.
 */
public final class Recorder {
    private static final Logger LOG = LoggerFactory.getLogger(Recorder.class);
    private static final int MOST_KEPT_BEFORE_LOAD = 120;

    private final Secrets secrets;
    private final long clockOffsetMillis;
    private final Meters meters;
    private final FaultRecorder faults;
    private final CompletableFuture<Long> measuring = new CompletableFuture<>();
    private final Map<Role, Map<String, LabelRecorder>> byGivenLabel = new EnumMap<>(Role.class);
    private final List<Consumer<Interval>> subscribers = new CopyOnWriteArrayList<>();
    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(1, Daemons.named("recorder"));

    private final Map<Role, Map<String, LabelRecorder>> byCountedLabel = new EnumMap<>(Role.class);
    private final Set<String> targets = ConcurrentHashMap.newKeySet();
    private final LabelCap cap = new LabelCap();
    private final LiveUsers liveUsers = new LiveUsers();
    private final Map<String, LoadStep> stepsByGroup = new TreeMap<>();
    private final List<Interval> beforeLoad = new ArrayList<>();
    private Tally pending = new Tally();
    private long intervalStart;
    private Duration warmUp = Duration.ZERO;
    private volatile int level;
    private int warmUpHolds;
    private boolean warmUpRuns;
    private boolean loadStarted;
    private boolean closed;

    public Recorder(Secrets secrets, long clockOffsetMillis) {
        this.clockOffsetMillis = clockOffsetMillis;
        intervalStart = now();
        this.secrets = secrets;
        this.meters = new Meters(secrets);
        this.faults = new FaultRecorder(clockOffsetMillis, this::report);
        for (Role role : Role.values()) {
            byGivenLabel.put(role, new ConcurrentHashMap<>());
            byCountedLabel.put(role, new HashMap<>());
        }
        clock.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    public Meters meters() {
        return meters;
    }

    public FaultRecorder faults() {
        return faults;
    }

    /** Cuts an interval at a fault's start or end. The event is made from the time of that cut. */
    public void record(LongFunction<FaultEvent> atTime) {
        FaultEvent event;
        synchronized (this) {
            long now = now();
            event = atTime.apply(now);
            faults.add(event);
            cut(now);
        }
        faults.announce(event);
    }

    /** Tells, on the recorder's thread, when the measured load began. Call before the load. */
    public void onMeasuring(LongConsumer listener) {
        var unused = measuring.thenAcceptAsync(listener::accept, clock);
    }

    /** The time of the intervals, in epoch milliseconds. Engines keep their controller's, whatever their own clocks say. */
    public long now() {
        return System.currentTimeMillis() + clockOffsetMillis;
    }

    public LabelRecorder label(Role role, String label) {
        LabelRecorder known = Objects.requireNonNull(byGivenLabel.get(role)).get(label);
        return known != null ? known : admit(role, label, Printable.of(secrets.maskKnown(label)));
    }

    /** Names a server that takes the load. One that is known already costs no lock. */
    public void target(String address) {
        if (targets.size() < RunOutline.MOST_TARGETS && !targets.contains(address) && targets.add(address)) {
            String shown = Printable.of(ShownTraffic.server(address, secrets));
            synchronized (this) {
                pending.outline().addTarget(shown);
            }
        }
    }

    public synchronized void journey(List<RunOutline.Node> steps) {
        pending.outline().addJourney(steps);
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
        if (!warmUpRuns && warmUpHolds == 0 && !warmUp.isZero()) {
            warmUpRuns = true;
            later(warmUp.toMillis(), this::endWarmUp);
        }
        if (warmUpHolds == 0 && warmUp.isZero()) {
            measuring.complete(now());
        }
        loadStarted = true;
        beforeLoad.clear();
    }

    /** For a load whose users wait for one another before the first sample, which must not use up the warm-up. */
    public synchronized void holdWarmUp() {
        warmUpHolds++;
    }

    public synchronized void releaseWarmUp() {
        warmUpHolds--;
        loadBegins();
    }

    public synchronized void userStarted() {
        loadBegins();
        liveUsers.change(1, now());
        noteLevel();
    }

    public synchronized void userEnded() {
        liveUsers.change(-1, now());
        noteLevel();
    }

    public synchronized int users() {
        return liveUsers.users();
    }

    /** The users of the step that is being held, or else those who are live. */
    public int level() {
        return level;
    }

    /** Everything recorded from now on belongs to this step, together with those that other groups are holding. */
    public synchronized void enter(LoadStep step) {
        cut();
        stepsByGroup.put(step.group(), step);
        noteLevel();
    }

    public synchronized void leaveSteps(String group) {
        cut();
        stepsByGroup.remove(group);
        noteLevel();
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

    public synchronized void report(Finding finding) {
        pending.report(finding);
    }

    public synchronized void start() {
        later(1000 - now() % 1000, () -> {
            cut();
            start();
        });
    }

    /** Cuts the last interval and returns once the subscribers have had it. Anything recorded later is dropped. */
    public void close() {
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
        byCountedLabel.values().forEach(recorders -> recorders.values().forEach(LabelRecorder::illustrateAgain));
        measuring.complete(intervalStart);
    }

    private synchronized void cut() {
        cut(now());
    }

    private synchronized void cut(long now) {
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
        LiveUsers.Stretch load = liveUsers.take(now);
        Interval interval = new Interval(
                intervalStart, load.active(), load.userMillis(), !warmUp.isZero(), currentStep(), tally, faults.take());
        intervalStart = now;
        if (!loadStarted && beforeLoad.size() < MOST_KEPT_BEFORE_LOAD) {
            beforeLoad.add(interval);
        }
        clock.execute(() -> deliver(interval));
    }

    /** Users ask for it with each write, and must not meet at the lock for that. */
    private void noteLevel() {
        LoadStep step = stepsByGroup.isEmpty() ? null : currentStep();
        level = step == null ? liveUsers.users() : step.users();
    }

    private @Nullable LoadStep currentStep() {
        return stepsByGroup.values().stream()
                .reduce((one, other) -> new LoadStep(
                        one.group() + LoadStep.JOINT + other.group(),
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
