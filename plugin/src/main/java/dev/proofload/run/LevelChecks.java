package dev.proofload.run;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Features that must find something out before a level of a breakpoint search can be judged. Safe for any thread. */
public final class LevelChecks {
    private final List<Check> checks = new CopyOnWriteArrayList<>();

    /** Called on the thread that steers the search. A check that is added during a level misses its beginning. */
    public interface Check {
        void levelBegins();

        /** May wait, within a deadline. The level's load goes on meanwhile, and what this records belongs to the level. */
        void levelEnds(BooleanSupplier giveUp) throws InterruptedException;
    }

    private LevelChecks() {}

    public static LevelChecks of(RunContext run) {
        return run.resource(LevelChecks.class, "", LevelChecks::new);
    }

    public void add(Check check) {
        checks.add(check);
    }

    public void levelBegins() {
        checks.forEach(Check::levelBegins);
    }

    public void levelEnds(BooleanSupplier giveUp) throws InterruptedException {
        for (Check check : checks) {
            check.levelEnds(giveUp);
        }
    }
}
