package dev.proofload.load;

import dev.proofload.results.Finding;
import dev.proofload.run.PlannedLoad;
import dev.proofload.run.Run;
import dev.proofload.run.Share;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Users start at even distances over the ramp-up, and then hold. */
final class RampLoad extends Load {
    private final Plan plan;

    private final AtomicInteger live = new AtomicInteger();

    record Plan(Ending ending, int mostUsers, Duration rampUp) implements LoadPlan {
        static Plan of(Settings settings) {
            return new Plan(
                    Ending.neverEndless(settings),
                    settings.get(CommonParameters.THREAD_COUNT),
                    settings.get(CommonParameters.RAMP_UP_PERIOD));
        }

        @Override
        public Outline outline() {
            double rise = Outline.seconds(rampUp);
            double end = ending.duration().map(Outline::seconds).orElse(Math.max(1, rise * 2));
            double top = end < rise ? mostUsers * end / rise : mostUsers;
            List<Outline.Point> points = List.of(
                    new Outline.Point(0, 0), new Outline.Point(Math.min(rise, end), top), new Outline.Point(end, top));
            return new Outline("seconds", "users", points, ending.describe());
        }

        @Override
        public PlannedLoad planned(Share share) {
            return PlannedLoad.ofRamp(
                    mostUsers, share, rampUp, ending.duration().orElse(Duration.ZERO), ending.plannedLoops());
        }

        @Override
        public Load start(Run run, String group) {
            return new RampLoad(this, run);
        }
    }

    private RampLoad(Plan plan, Run run) {
        super(plan.ending(), run);
        this.plan = plan;
    }

    @Override
    void steer(Crowd crowd) throws InterruptedException {
        int users = share.of(plan.mostUsers());
        long apart = plan.rampUp().toNanos() / plan.mostUsers();
        int mostLive = 0;
        for (int user = 0; user < users && sleepUntil(apart * share.number(user)) && !isOver(); user++) {
            mostLive = Math.max(mostLive, live.incrementAndGet());
            crowd.start(user);
        }
        if (mostLive < users * 0.9 && !run.isStopping() && !run.isSmoke()) {
            run.report(Finding.note(
                    "load-not-reached",
                    "Of " + users + " users, at most " + mostLive + " were live at once, because the first were done or"
                            + " the run was over before the last had started. Raise loops or duration, or shorten"
                            + " rampUpPeriod."));
        }
    }

    @Override
    public void userEnded(int user) {
        live.decrementAndGet();
    }
}
