package dev.proofload.verdict;

import dev.proofload.results.Numbers;
import dev.proofload.results.intervals.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Where a system's limit lies, read from successful samples at rising levels of load.
 *
 * @param knee the lowest level with 90% of the peak's throughput, if a level with 1.5 times its users was measured
 * @param falls the first level beyond the peak with less than 90% of its throughput
 */
public record Capacity(
        Level peak,
        Level top,
        Optional<Level> knee,
        Optional<Level> falls,
        Optional<Level> errorsBegin,
        boolean superlinear) {
    private static final double NEAR_PEAK = 0.9;
    private static final double PROOF_OF_KNEE = 1.5;

    /** The levels rise in users, and there is at least one. */
    public static Capacity of(List<Level> levels) {
        Level peak = Collections.max(levels, Comparator.comparingDouble(Level::okThroughput));
        Level top = levels.get(levels.size() - 1);
        double nearPeak = peak.okThroughput() * NEAR_PEAK;
        Optional<Level> knee = levels.stream()
                .filter(level -> level.okThroughput() >= nearPeak)
                .findFirst()
                .filter(level -> nearPeak > 0 && top.users() >= level.users() * PROOF_OF_KNEE);
        Optional<Level> falls = levels.stream()
                .filter(level -> level.users() > peak.users() && level.okThroughput() < nearPeak)
                .findFirst();
        // Behind think times, even a linear rise outgrows the users in proportion; only lost throughput tells them
        // apart.
        boolean superlinear = top.okThroughput() < nearPeak
                && top.tally().total().ok().mean() / peak.tally().total().ok().mean()
                        > top.users() / peak.users() / NEAR_PEAK;
        Optional<Level> errorsBegin = levels.stream()
                .filter(level -> levels.size() > 1 && level.tally().total().errors() > 0)
                .findFirst();
        return new Capacity(peak, top, knee, falls, errorsBegin, superlinear);
    }

    public String conclusion() {
        String best = successRate(peak.okThroughput());
        List<String> clauses = new ArrayList<>();
        clauses.add(knee.map(level -> "Throughput levels off at " + users(level) + " and peaks at " + best)
                .orElse("Capacity limit not reached: the most measured was " + best + ", at " + users(peak)));
        falls.ifPresent(level -> clauses.add("it falls from " + users(level)));
        errorsBegin.ifPresent(level -> clauses.add("errors begin at " + users(level)));
        if (superlinear || knee.isPresent()) {
            clauses.add("response time grows " + (superlinear ? "" : "no ") + "faster than linearly with users");
        }
        return String.join("; ", clauses) + ".";
    }

    static String successRate(double perSecond) {
        String rate = Numbers.format(perSecond);
        return rate + (rate.equals("1") ? " success" : " successes") + " a second";
    }

    private static String users(Level level) {
        return Numbers.counted(Math.max(1, Math.round(level.users())), "user");
    }
}
