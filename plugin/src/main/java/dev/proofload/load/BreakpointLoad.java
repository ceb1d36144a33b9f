package dev.proofload.load;

import dev.proofload.results.intervals.Slice;
import dev.proofload.run.LevelChecks;
import dev.proofload.run.LoadContext;
import dev.proofload.run.Share;
import dev.proofload.run.planned.PlannedLoad;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Settings;
import dev.proofload.verdict.Breakpoint;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;

/** Looks for the most users under whom the run's limits hold, judging each level as it ends. */
final class BreakpointLoad extends LevelledLoad {
    private final Plan plan;

    private final AtomicReference<Slice> level = new AtomicReference<>(new Slice());
    private int levels;

    record Plan(EndCondition ending, int mostUsers, Duration stepTime) implements LoadPlan {
        static Plan of(Settings settings) {
            return new Plan(
                    EndCondition.asGiven(settings),
                    settings.get(CommonParameters.THREAD_COUNT),
                    settings.get(CommonParameters.STEP_DURATION).orElse(StepsLoad.USUAL_STEP));
        }

        @Override
        public ShapeLine outline() {
            List<Integer> users = new ArrayList<>();
            BreakpointSearch search = new BreakpointSearch(mostUsers);
            for (OptionalInt next = search.next(); next.isPresent(); next = search.next()) {
                users.add(next.getAsInt());
                search.found(next.getAsInt(), true);
            }
            return ShapeLine.ofLevels(
                    "seconds",
                    users,
                    Collections.nCopies(users.size(), ShapeLine.seconds(stepTime)),
                    "Doubles until a limit breaks, then narrows down to the highest load that holds.");
        }

        @Override
        public PlannedLoad planned(Share share) {
            // The search decides how many it needs.
            return PlannedLoad.ofUsers(0);
        }

        @Override
        public Load start(LoadContext run, String group) {
            return new BreakpointLoad(this, run, group);
        }
    }

    private BreakpointLoad(Plan plan, LoadContext run, String group) {
        super(plan.ending(), run, group);
        this.plan = plan;
    }

    @Override
    void holdLevels(GroupUsers groupUsers) throws InterruptedException {
        run.meters().counter(Breakpoint.SEARCHED);
        run.recorder().subscribe(interval -> {
            if (interval.step() != null && !interval.warmUp()) {
                Objects.requireNonNull(level.get()).add(interval);
            }
        });
        BreakpointSearch search = new BreakpointSearch(plan.mostUsers());
        // The first level is longer by the warm-up, which would otherwise leave nothing of it to judge.
        Duration time = plan.stepTime().plus(run.recorder().warmUp());
        for (OptionalInt users = search.next(); users.isPresent(); users = search.next()) {
            hold(groupUsers, users.getAsInt(), time);
            if (isOver()) {
                return;
            }
            Optional<Boolean> judged = judgeLevel();
            if (judged.isEmpty()) {
                return;
            }
            boolean holds = judged.get();
            run.meters().gauge(holds ? Breakpoint.HELD : Breakpoint.BROKE, users.getAsInt());
            search.found(users.getAsInt(), holds);
            time = plan.stepTime();
        }
    }

    @Override
    void levelBegins() {
        LevelChecks.of(run).levelBegins();
    }

    @Override
    void levelEnds() throws InterruptedException {
        LevelChecks.of(run).levelEnds(this::isOver);
        meetOthers();
    }

    /** Only the controller has all engines' figures. */
    private Optional<Boolean> judgeLevel() throws InterruptedException {
        Slice own = Objects.requireNonNull(level.getAndSet(new Slice()));
        return run.engineGroup().isPresent()
                ? run.engineGroup().get().awaitLevel(++levels)
                : Optional.of(Breakpoint.holds(run.info(), own));
    }
}
