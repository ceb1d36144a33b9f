package dev.proofload.jmeter.internals;

import dev.proofload.results.Finding;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Without one of its ways into JMeter, Proofload cannot tell that the plan ran as written. */
public final class Hooks {
    private Hooks() {}

    /** Looks for every private field and text that a run relies on. */
    public static Optional<Finding> check() {
        String missing =
                Stream.concat(PrivateField.missing(), JMeterTexts.missing()).collect(Collectors.joining(", "));
        return missing.isEmpty() ? Optional.empty() : Optional.of(failed(missing, "Use JMeter 5.6.3."));
    }

    public static Finding failed(String unseen, String cure) {
        return Finding.inconclusive(
                "hook-failed",
                "Proofload could not see " + unseen + ", so the plan may not have run as written. " + cure);
    }
}
