package dev.proofload.load;

import dev.proofload.results.Numbers;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import dev.proofload.run.generator.GeneratorWatch;
import dev.proofload.run.generator.Pacing;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Loops arrive at even distances, whatever the system does. A free user takes the next arrival in order and waits for
 * its time; when none is free, arrivals fall behind, and the wait counts. Dropping them instead would hide a stall.
 *
 * <p>Only that wait is the target's. So each user keeps the time at which it would have been free had the generator never been
 * late: its loop's intended start, plus that loop's wait, plus the time that the loop took. After a pause of this JVM a
 * loop may begin 2 s late with a user that would have been free, and then has no wait and 2 s of the generator's delay.
 */
final class RateLoad extends Load {
    private final Plan plan;
    private final Meters.Counter offered;
    private final Meters.Counter started;
    private final Meters.Timer generatorDelay;
    private final GeneratorWatch generator;

    /** By user, each for that user's thread: when its last loop began, and how much of the lateness so far is the generator's. */
    private final long[] beganNanos;

    private final long[] delayNanos;
    private final CountDownLatch ready;
    private final CountDownLatch open = new CountDownLatch(1);
    private final AtomicLong nextArrival = new AtomicLong();
    private final AtomicInteger live = new AtomicInteger();
    private long reportedDue;
    private boolean closed;

    record Plan(EndCondition ending, int mostUsers, double rate) implements LoadPlan {
        static Plan of(Settings settings) {
            return new Plan(
                    EndCondition.neverEndless(settings),
                    settings.get(CommonParameters.THREAD_COUNT),
                    settings.get(CommonParameters.RATE)
                            .orElseThrow(() -> new BadInputException(
                                    "the shape \"rate\" needs a rate in loops per second, such as rate=100.")));
        }

        long arrivals() {
            long byTime = ending.duration()
                    .map(time -> (long) Math.ceil(ShapeLine.seconds(time) * rate - 1e-6))
                    .orElse(Long.MAX_VALUE);
            return Math.min(
                    byTime,
                    ending.loopsPerUser().map(loops -> loops * mostUsers).orElse(Long.MAX_VALUE));
        }

        @Override
        public ShapeLine outline() {
            return new ShapeLine(
                    "seconds",
                    "loops per second",
                    List.of(new ShapeLine.Point(0, rate), new ShapeLine.Point(arrivals() / rate, rate)),
                    Numbers.counted(arrivals(), "loop") + ", at most " + mostUsers + " at once.");
        }

        @Override
        public PlannedLoad planned(Share share) {
            return new PlannedLoad(share.of(mostUsers), Duration.ZERO, 0, share.turnsOf(arrivals(), mostUsers));
        }

        @Override
        public Load start(LoadContext run, String group) {
            RateLoad load = new RateLoad(this, run);
            run.meters().poll(() -> load.countDue(false));
            return load;
        }
    }

    private RateLoad(Plan plan, LoadContext run) {
        super(plan.ending(), run);
        this.plan = plan;
        this.offered = run.meters().counter(Pacing.OFFERED);
        this.started = run.meters().counter(Pacing.STARTED);
        this.generatorDelay = run.meters().timer(Pacing.GENERATOR_DELAY);
        this.generator = GeneratorWatch.of(run);
        int users = share.of(plan.mostUsers());
        this.beganNanos = new long[users];
        this.delayNanos = new long[users];
        this.ready = new CountDownLatch(users);
        run.recorder().holdWarmUp();
    }

    /** The clock starts when the users are there, so that our own start-up is not charged to the system. */
    @Override
    void steer(GroupUsers groupUsers) throws InterruptedException {
        try {
            for (int user = 0; user < share.of(plan.mostUsers()) && !isStopped(); user++) {
                live.incrementAndGet();
                groupUsers.start(user);
            }
            boolean unused = isStopped() || ready.await(10, TimeUnit.SECONDS);
            restartClock();
            meetOthers();
        } finally {
            run.recorder().releaseWarmUp();
            restartClock();
            open.countDown();
        }
    }

    @Override
    public long nextLoop(int user, long loopsDone) throws InterruptedException {
        if (loopsDone == 0) {
            ready.countDown();
            open.await();
        }
        if (!mayLoop(loopsDone)) {
            return END;
        }
        // While a user has yet to be started, there is one that would be free.
        long freeAt = loopsDone == 0 || ready.getCount() > 0 ? 0 : freeAt(user);
        long arrival = share.turn(nextArrival.getAndIncrement(), plan.mostUsers());
        long intended = Math.round(arrival * 1e9 / plan.rate());
        if (arrival >= plan.arrivals() || !sleepUntil(intended)) {
            return END;
        }
        started.increment();
        long wait = Math.max(0, freeAt - intended);
        beganNanos[user] = elapsedNanos();
        delayNanos[user] = Math.max(0, beganNanos[user] - intended - wait);
        generatorDelay.recordNanos(delayNanos[user]);
        return wait;
    }

    @Override
    public void generatorTook(int user, long nanos) {
        delayNanos[user] += nanos;
    }

    private long freeAt(int user) {
        long now = elapsedNanos();
        return now - delayNanos[user] - generator.pausedWithinLast(now - beganNanos[user]);
    }

    @Override
    public void userEnded(int user) {
        ready.countDown();
        if (live.decrementAndGet() == 0) {
            countDue(true);
        }
    }

    @Override
    public void stop() {
        countDue(true);
        super.stop();
    }

    private synchronized void countDue(boolean last) {
        if (open.getCount() == 0 && !closed) {
            long dueOnAll = Math.min(plan.arrivals(), (long) (elapsedNanos() / 1e9 * plan.rate()) + 1);
            long due = share.turnsOf(dueOnAll, plan.mostUsers());
            offered.add(due - reportedDue);
            reportedDue = due;
        }
        closed |= last;
    }
}
