package dev.proofload.results.intervals;

import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.Stats;
import java.util.Map;

/**
 * What one fault did to the users.
 *
 * @param recovery milliseconds from the end of the heal; NaN if it never came
 * @param during the samples from its start until the recovery
 * @param excused the errors of availability that it excuses, in every role
 */
public record FaultOutcome(
        FaultWindow window,
        long loadStartMillis,
        Ending ending,
        double recovery,
        double p95Before,
        Stats during,
        Map<Cause, Long> excused,
        boolean noticed) {
    /** How the system stood when it was last looked at. */
    public enum Ending {
        RECOVERED,
        FAILING,
        SLOW,
        /** No sample ended after the heal. */
        UNSEEN
    }
}
