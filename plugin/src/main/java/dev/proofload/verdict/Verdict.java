package dev.proofload.verdict;

import dev.proofload.results.Finding;
import dev.proofload.results.Finding.Effect;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

public enum Verdict {
    PASS(0),
    FAIL(1),
    INCONCLUSIVE(3);

    /** The exit status of a run that could not be made. */
    public static final int BAD_INPUT_STATUS = 2;

    private final int exitStatus;

    Verdict(int exitStatus) {
        this.exitStatus = exitStatus;
    }

    /** A wrong answer outweighs a doubt about the run; a run that could not be made judges nothing. */
    public static Verdict of(List<Finding> findings) {
        Effect gravest = findings.stream()
                .map(Finding::effect)
                .min(Comparator.naturalOrder())
                .orElse(Effect.NOTE);
        return switch (gravest) {
            case FAIL, FAIL_IF_TRUSTED -> FAIL;
            case BAD_INPUT, GENERATOR_LIMIT, INCONCLUSIVE -> INCONCLUSIVE;
            case NOTE -> PASS;
        };
    }

    public int exitStatus() {
        return exitStatus;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
