package dev.proofload.invariants.jmeter;

import dev.proofload.invariants.jmeter.Attempt.Answer;
import dev.proofload.stores.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The attempts at one operation. It is acknowledged if any was, and refused only if none may have had an effect. A reply
 * which says that another attempt is in flight had none itself. For one thread.
 */
final class Attempts {
    private final List<Attempt> all = new ArrayList<>(1);
    private final Predicate<String> inFlightCode;
    private int atOnce = 1;

    Attempts(Predicate<String> inFlightCode) {
        this.inFlightCode = inFlightCode;
    }

    void add(Attempt attempt) {
        all.add(attempt);
    }

    /** The first two attempts are sent together. */
    void beginWithTwo() {
        atOnce = 2;
    }

    int count() {
        return all.size();
    }

    /** Of one that has no attempt, as when Stop cut the first off, nothing is known. */
    Outcome outcome() {
        boolean open = false;
        boolean refused = false;
        int neverSent = 0;
        for (int index = 0; index < all.size(); index++) {
            Answer answer = all.get(index).answer();
            if (answer.outcome == Outcome.ACKNOWLEDGED) {
                return Outcome.ACKNOWLEDGED;
            }
            open |= answer.outcome == Outcome.UNKNOWN && !isInFlight(index);
            refused |= answer == Answer.REFUSED;
            neverSent += answer == Answer.NEVER_SENT ? 1 : 0;
        }
        return !open && (refused || (neverSent > 0 && neverSent == all.size())) ? Outcome.REFUSED : Outcome.UNKNOWN;
    }

    /** Whether another attempt could tell more. After a refusal it would only be refused again. */
    boolean areOpen() {
        return outcome() == Outcome.UNKNOWN
                && IntStream.range(0, all.size())
                        .noneMatch(index -> all.get(index).answer() == Answer.WRONG
                                || (all.get(index).answer() == Answer.REFUSED && !isInFlight(index)));
    }

    /** The attempt whose result stands for all: a wrong answer, or else the first that explains the outcome. */
    Attempt shown() {
        if (all.size() == 1) {
            return all.get(0);
        }
        Outcome outcome = outcome();
        return IntStream.range(0, all.size())
                .boxed()
                .min(Comparator.<Integer, Boolean>comparing(
                                index -> all.get(index).answer() != Answer.WRONG)
                        .thenComparing(index -> all.get(index).answer().outcome != outcome)
                        .thenComparing(index -> all.get(index).answer() == Answer.NEVER_SENT)
                        .thenComparing(this::isInFlight))
                .map(all::get)
                .orElseThrow();
    }

    private boolean isInFlight(int index) {
        return (index > 0 || atOnce > 1)
                && all.get(index).answer() != Answer.WRONG
                && inFlightCode.test(all.get(index).code());
    }
}
