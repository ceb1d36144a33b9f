package dev.proofload.load;

import dev.proofload.results.Finding;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Users start at even distances over the ramp-up, and then hold. */
final class RampLoad extends Load {
    private final Plan plan;

    private final AtomicInteger live = new AtomicInteger();

    record Plan(EndCondition ending, int mostUsers, Duration rampUp) implements LoadPlan {
        static Plan of(Settings settings) {
            return new Plan(
                    EndCondition.neverEndless(settings),
                    settings.get(CommonParameters.THREAD_COUNT),
                    settings.get(CommonParameters.RAMP_UP_PERIOD));
        }

        @Override
        public ShapeLine outline() {
            double rise = ShapeLine.seconds(rampUp);
            double end = ending.duration().map(ShapeLine::seconds).orElse(Math.max(1, rise * 2));
            double top = end < rise ? mostUsers * end / rise : mostUsers;
            List<ShapeLine.Point> points = List.of(
                    new ShapeLine.Point(0, 0),
                    new ShapeLine.Point(Math.min(rise, end), top),
                    new ShapeLine.Point(end, top));
            return new ShapeLine("seconds", "users", points, ending.describe());
        }

        @Override
        public PlannedLoad planned(Share share) {
            return PlannedLoad.ofRamp(
                    mostUsers, share, rampUp, ending.duration().orElse(Duration.ZERO), ending.plannedLoops());
        }

        @Override
        public Load start(LoadContext run, String group) {
            return new RampLoad(this, run);
        }
    }

    private RampLoad(Plan plan, LoadContext run) {
        super(plan.ending(), run);
        this.plan = plan;
    }

    @Override
    void steer(GroupUsers groupUsers) throws InterruptedException {
        int users = share.of(plan.mostUsers());
        long apart = plan.rampUp().toNanos() / plan.mostUsers();
        int mostLive = 0;
        for (int user = 0; user < users && sleepUntil(apart * share.number(user)) && !isOver(); user++) {
            mostLive = Math.max(mostLive, live.incrementAndGet());
            groupUsers.start(user);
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
