package dev.proofload.load;

import dev.proofload.results.Numbers;
import dev.proofload.run.Meters;
import dev.proofload.run.Pacing;
import dev.proofload.run.PlannedLoad;
import dev.proofload.run.Run;
import dev.proofload.run.Share;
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
 */
final class RateLoad extends Load {
    private final Plan plan;
    private final Meters.Counter offered;
    private final Meters.Counter started;
    private final CountDownLatch ready;
    private final CountDownLatch open = new CountDownLatch(1);
    private final AtomicLong nextArrival = new AtomicLong();
    private final AtomicInteger live = new AtomicInteger();
    private long reportedDue;
    private boolean closed;

    record Plan(Ending ending, int mostUsers, double rate) implements LoadPlan {
        static Plan of(Settings settings) {
            return new Plan(
                    Ending.neverEndless(settings),
                    settings.get(CommonParameters.THREAD_COUNT),
                    settings.get(CommonParameters.RATE)
                            .orElseThrow(() -> new BadInputException(
                                    "the shape \"rate\" needs a rate in loops per second, such as rate=100.")));
        }

        long arrivals() {
            long byTime = ending.duration()
                    .map(time -> (long) Math.ceil(Outline.seconds(time) * rate - 1e-6))
                    .orElse(Long.MAX_VALUE);
            return Math.min(
                    byTime,
                    ending.loopsPerUser().map(loops -> loops * mostUsers).orElse(Long.MAX_VALUE));
        }

        @Override
        public Outline outline() {
            return new Outline(
                    "seconds",
                    "loops per second",
                    List.of(new Outline.Point(0, rate), new Outline.Point(arrivals() / rate, rate)),
                    Numbers.counted(arrivals(), "loop") + ", at most " + mostUsers + " at once.");
        }

        @Override
        public PlannedLoad planned(Share share) {
            return new PlannedLoad(share.of(mostUsers), Duration.ZERO, 0, share.turnsOf(arrivals(), mostUsers));
        }

        @Override
        public Load start(Run run, String group) {
            RateLoad load = new RateLoad(this, run);
            run.meters().poll(() -> load.countDue(false));
            return load;
        }
    }

    private RateLoad(Plan plan, Run run) {
        super(plan.ending(), run);
        this.plan = plan;
        this.offered = run.meters().counter(Pacing.OFFERED);
        this.started = run.meters().counter(Pacing.STARTED);
        this.ready = new CountDownLatch(share.of(plan.mostUsers()));
    }

    /** The clock starts when the users are there, so that our own start-up is not charged to the system. */
    @Override
    void steer(Crowd crowd) throws InterruptedException {
        try {
            for (int user = 0; user < share.of(plan.mostUsers()) && !isStopped(); user++) {
                live.incrementAndGet();
                crowd.start(user);
            }
            boolean unused = isStopped() || ready.await(10, TimeUnit.SECONDS);
            restartClock();
            meetOthers();
        } finally {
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
        long arrival = share.turn(nextArrival.getAndIncrement(), plan.mostUsers());
        long intended = Math.round(arrival * 1e9 / plan.rate());
        if (arrival >= plan.arrivals() || !sleepUntil(intended)) {
            return END;
        }
        started.increment();
        return Math.max(0, elapsedNanos() - intended);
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
