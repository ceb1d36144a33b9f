package dev.proofload.results.intervals;

import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Outcomes;
import dev.proofload.results.measures.Stats;
import dev.proofload.results.measures.Tally;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one fault from its start to the system's recovery. It takes intervals with load in the order of time. For one thread. */
final class RecoveryWatch {
    /** The few samples of a shorter stretch have no p95 to speak of. */
    private static final long SHORTEST_MILLIS = 500;

    private final FaultEvent started;
    private @Nullable FaultEvent healed;
    private RecoveryRule rule = RecoveryRule.of(new Outcomes());
    private double slowestBefore;
    private double usersBefore = Double.NaN;
    private double throughputBefore = Double.NaN;

    /** The second that is being gathered. */
    private Slice second = new Slice();

    private long calmSince = FaultWindow.NEVER;
    private int calmSeconds;
    private FaultOutcome.Ending ending = FaultOutcome.Ending.UNSEEN;
    private long recoveredAt = FaultWindow.NEVER;

    RecoveryWatch(FaultEvent started) {
        this.started = started;
    }

    FaultEvent started() {
        return started;
    }

    void heal(FaultEvent event) {
        healed = event;
    }

    void compareWith(Slice undisturbed) {
        Outcomes total = judged(undisturbed.tally());
        rule = RecoveryRule.of(total);
        slowestBefore = Stream.of(Role.SAMPLER, Role.TRANSACTION)
                .mapToDouble(role -> FaultSplit.slowest(undisturbed.tally(), role))
                .max()
                .orElse(0);
        usersBefore = undisturbed.users();
        throughputBefore = total.ok().count() / undisturbed.seconds();
    }

    void add(Interval interval) {
        if (isRecovered()
                || healed == null
                || healed.kind() != FaultEvent.Kind.HEALED
                || interval.active().to() <= healed.atMillis()) {
            return;
        }
        if (!second.active().isEmpty()
                && interval.active().from() / 1000 > second.active().from() / 1000) {
            endSecond();
        }
        if (!isRecovered()) {
            Tally sum = new Tally();
            sum.label(Role.SAMPLER, "").add(judged(interval.tally()));
            second.add(new Interval(interval.atMillis(), interval.active(), interval.userMillis(), false, null, sum));
        }
    }

    /** Another fault begins, so the calm seconds so far are all that there will be. */
    void settle() {
        recoveredAt = recoveredAtIfEnded();
    }

    FaultWindow window() {
        return new FaultWindow(
                started.name(),
                started.number(),
                started.atMillis(),
                healed == null ? FaultWindow.NEVER : healed.atMillis());
    }

    /** Until the recovery, or without end. With {@code ended}, no more intervals are waited for. */
    Span disturbed(boolean ended) {
        return new Span(started.atMillis(), ended ? recoveredAtIfEnded() : recoveredAt);
    }

    /** From then on, intervals may yet turn out to lie after the recovery. */
    long undecidedFrom() {
        return isRecovered() || second.active().isEmpty()
                ? FaultWindow.NEVER
                : Math.min(calmSince, second.active().from());
    }

    double slowestBefore() {
        return slowestBefore;
    }

    FaultOutcome outcome(Slice during, Map<Cause, Long> excused) {
        long recovered = recoveredAtIfEnded();
        Outcomes seen = judged(during.tally());
        boolean fewer = seen.ok().count() < throughputBefore * during.seconds() / 2;
        return new FaultOutcome(
                window(),
                started.loadStartMillis(),
                recovered != FaultWindow.NEVER ? FaultOutcome.Ending.RECOVERED : endingOfSecond(),
                recovered != FaultWindow.NEVER ? (double) (recovered - window().end()) : Double.NaN,
                rule.p95(),
                Stats.of(during.tally().total(), during.seconds()),
                excused,
                !excused.isEmpty()
                        || fewer
                        || (seen.count() > 0 && !ruleFor(during).isCalm(seen)));
    }

    private boolean isRecovered() {
        return recoveredAt != FaultWindow.NEVER;
    }

    private void endSecond() {
        if (second.tally().total().count() > 0) {
            ending = endingOfSecond();
            boolean calm = ending == FaultOutcome.Ending.RECOVERED;
            calmSince = calm ? calmFrom() : FaultWindow.NEVER;
            calmSeconds = calm ? calmSeconds + 1 : 0;
            recoveredAt = calmSeconds == RecoveryRule.CALM_SECONDS ? calmSince : FaultWindow.NEVER;
        }
        second = new Slice();
    }

    private long recoveredAtIfEnded() {
        return isRecovered() || endingOfSecond() != FaultOutcome.Ending.RECOVERED ? recoveredAt : calmFrom();
    }

    private long calmFrom() {
        return second.active().isEmpty()
                ? calmSince
                : Math.min(calmSince, Math.max(window().end(), second.active().from()));
    }

    /** How things stand if this second is the last. */
    private FaultOutcome.Ending endingOfSecond() {
        Outcomes now = second.tally().total();
        if (now.count() == 0) {
            return ending;
        }
        if (!rule.succeeds(now)) {
            // Beside successes, failures so soon after the heal may be of requests that were already under way.
            boolean tooSoon = now.ok().count() > 0 && second.active().from() - window().end() < 1000;
            return tooSoon ? FaultOutcome.Ending.UNSEEN : FaultOutcome.Ending.FAILING;
        }
        boolean scrapAfterCalm = calmSeconds > 0 && second.seconds() * 1000 < SHORTEST_MILLIS;
        return scrapAfterCalm || ruleFor(second).isQuick(now)
                ? FaultOutcome.Ending.RECOVERED
                : FaultOutcome.Ending.SLOW;
    }

    private RecoveryRule ruleFor(Slice now) {
        return rule.forUsers(now.users() / usersBefore);
    }

    /** The samplers, and of background traffic the failures: a long poll's time says nothing. */
    private static Outcomes judged(Tally tally) {
        Outcomes total = tally.total();
        tally.labels(Role.BACKGROUND).values().forEach(total::addFailures);
        return total;
    }
}
