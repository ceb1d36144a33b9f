package dev.proofload.load;

import dev.proofload.results.Numbers;
import dev.proofload.results.intervals.LoadStep;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One level after another, each for a time or for a number of loops. */
final class StepsLoad extends LevelledLoad {
    static final Duration USUAL_STEP = Duration.ofSeconds(30);

    private static final Duration NO_LIMIT = Duration.ofDays(3650);

    private final Plan plan;
    private final Meters meters;

    record Plan(EndCondition ending, List<Integer> users, List<Long> loops, Optional<Duration> stepTime)
            implements LoadPlan {
        static Plan of(Settings settings) {
            List<Integer> users = settings.get(CommonParameters.STEPS);
            List<Long> loops = settings.get(CommonParameters.STEP_REQUESTS);
            if (users.isEmpty()) {
                throw new BadInputException("the shape \"steps\" needs steps, such as steps=10,100,200.");
            }
            if (loops.size() > 1 && loops.size() < users.size()) {
                throw new BadInputException("there are " + users.size() + " steps but " + loops.size()
                        + " stepRequests. Give one number for all steps, or one for each.");
            }
            return new Plan(
                    EndCondition.asGiven(settings),
                    users,
                    loops.size() == 1 ? Collections.nCopies(users.size(), loops.get(0)) : loops,
                    settings.get(CommonParameters.STEP_DURATION));
        }

        @Override
        public int mostUsers() {
            return Collections.max(users);
        }

        @Override
        public ShapeLine outline() {
            if (loops.isEmpty()) {
                double seconds = ShapeLine.seconds(stepTime.orElse(USUAL_STEP));
                return ShapeLine.ofLevels(
                        "seconds",
                        users,
                        Collections.nCopies(users.size(), seconds),
                        "Each level holds for " + Numbers.format(seconds) + " s.");
            }
            return ShapeLine.ofLevels(
                    "loops",
                    users,
                    loops.stream().map(Long::doubleValue).toList(),
                    "Each level's users share its loops.");
        }

        @Override
        public PlannedLoad planned(Share share) {
            // Others would run the loops of a user who quits, but the level would not have the users that it states.
            return loops.isEmpty()
                    ? LevelledLoad.planned(
                            ending, share, users, Collections.nCopies(users.size(), stepTime.orElse(USUAL_STEP)))
                    : PlannedLoad.ofUsers(share.of(mostUsers()));
        }

        @Override
        public Load start(LoadContext run, String group) {
            return new StepsLoad(this, run, group);
        }
    }

    private StepsLoad(Plan plan, LoadContext run, String group) {
        super(plan.ending(), run, group);
        this.plan = plan;
        this.meters = run.meters();
    }

    @Override
    void holdLevels(GroupUsers groupUsers) throws InterruptedException {
        for (int level = 0; level < plan.users().size(); level++) {
            int users = plan.users().get(level);
            if (plan.loops().isEmpty()) {
                hold(groupUsers, users, plan.stepTime().orElse(USUAL_STEP));
            } else {
                meters.counter(LoadStep.BATCHES).increment();
                share(
                        groupUsers,
                        users,
                        plan.loops().get(level),
                        plan.stepTime().orElse(NO_LIMIT));
            }
        }
    }
}
