package dev.proofload.results.intervals;

import dev.proofload.results.measures.Tally;
import java.util.ArrayList;
import java.util.List;

/** The levels that a table or a chart shows. A run that held one load has none, however its users started. */
public final class LevelRows {
    /** A ramp is timed from this share of the peak to as far below it, which takes three fifths of an even one. */
    private static final double MARGIN = 0.2;

    private static final double LONG_RISE_SECONDS = 9;
    private static final double MOST_OF_THE_RUN = 0.4;
    private static final int LEVELS_OF_A_SHORT_RAMP = 5;

    private LevelRows() {}

    /** Each has a whole number of users. */
    public static List<Level> of(Aggregate aggregate) {
        List<Level> levels = withWholeUsers(Level.of(aggregate));
        boolean varies = aggregate.steps().isEmpty()
                ? isRamp(aggregate, levels.size())
                : levels.size() > levels.stream().map(Level::group).distinct().count();
        return varies ? levels : List.of();
    }

    private static List<Level> withWholeUsers(List<Level> levels) {
        List<Level> whole = new ArrayList<>();
        for (Level level : levels) {
            long users = Math.max(1, Math.round(level.users()));
            Tally tally = level.tally();
            double seconds = level.seconds();
            Level before = whole.isEmpty() ? null : whole.get(whole.size() - 1);
            if (before != null && before.users() == users && before.group().equals(level.group())) {
                whole.remove(whole.size() - 1);
                tally = new Tally();
                tally.add(before.tally());
                tally.add(level.tally());
                seconds += before.seconds();
            }
            whole.add(new Level(level.group(), (double) users, seconds, tally));
        }
        return whole;
    }

    /** Users who come and go at a steady rate pass through many levels too, but not in order. */
    private static boolean isRamp(Aggregate aggregate, int levels) {
        Phases phases = Phases.of(aggregate);
        double peak = phases.steady().stream().mapToDouble(Slice::users).max().orElse(0);
        double rise = 0;
        double fallen = 0;
        double most = 0;
        for (Slice slice : phases.ramp()) {
            most = Math.max(most, slice.users());
            if (slice.users() < most - peak * MARGIN / 2) {
                fallen += slice.seconds();
            } else if (slice.users() >= peak * MARGIN && slice.users() <= peak * (1 - MARGIN)) {
                rise += slice.seconds();
            }
        }
        boolean isMostOfTheRun =
                levels >= LEVELS_OF_A_SHORT_RAMP && rise >= aggregate.measured().seconds() * MOST_OF_THE_RUN;
        return levels > 2 && fallen < rise / 4 && (rise >= LONG_RISE_SECONDS || isMostOfTheRun);
    }
}
