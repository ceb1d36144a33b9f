package dev.proofload.load;

import dev.proofload.results.Numbers;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The base load, a burst, and the base again for twice as long, to see the system recover. */
final class SpikeLoad extends LevelledLoad {
    private final Plan plan;
    private final Meters meters;

    record Plan(EndCondition ending, int base, int mostUsers, Duration before, Duration burst) implements LoadPlan {
        static Plan of(Settings settings) {
            EndCondition ending = EndCondition.asGiven(settings);
            int base = settings.get(CommonParameters.THREAD_COUNT);
            int users = settings.get(CommonParameters.SPIKE_USERS)
                    .filter(count -> count > base)
                    .orElseThrow(() -> new BadInputException("the shape \"spike\" needs spikeUsers, the number of users"
                            + " during the burst, above the base of threadCount=" + base + "."));
            Duration burst = settings.get(CommonParameters.SPIKE_DURATION);
            Duration around = ending.duration().orElse(burst.multipliedBy(4)).minus(burst);
            if (around.isNegative() || around.isZero()) {
                throw new BadInputException("a spike's duration must be longer than its spikeDuration of "
                        + Numbers.format(ShapeLine.seconds(burst)) + " s, to leave time for the base load around it.");
            }
            return new Plan(ending, base, users, around.dividedBy(3), burst);
        }

        @Override
        public ShapeLine outline() {
            return ShapeLine.ofLevels(
                    "seconds",
                    List.of(base, mostUsers, base),
                    Stream.of(before, burst, before.multipliedBy(2))
                            .map(ShapeLine::seconds)
                            .toList(),
                    "Reports how long the system takes to recover from the burst.");
        }

        @Override
        public PlannedLoad planned(Share share) {
            return LevelledLoad.planned(
                    ending, share, List.of(base, mostUsers, base), List.of(before, burst, before.multipliedBy(2)));
        }

        @Override
        public Load start(LoadContext run, String group) {
            return new SpikeLoad(this, run, group);
        }
    }

    private SpikeLoad(Plan plan, LoadContext run, String group) {
        super(plan.ending(), run, group);
        this.plan = plan;
        this.meters = run.meters();
    }

    @Override
    void holdLevels(GroupUsers groupUsers) throws InterruptedException {
        hold(groupUsers, plan.base(), plan.before());
        hold(groupUsers, plan.mostUsers(), plan.burst());
        if (!isOver()) {
            meters.gauge(SpikeSection.BURST_END, (double) run.recorder().now());
        }
        hold(groupUsers, plan.base(), plan.before().multipliedBy(2));
    }
}
