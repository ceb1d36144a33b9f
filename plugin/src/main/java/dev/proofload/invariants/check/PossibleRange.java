package dev.proofload.invariants.check;

import dev.proofload.results.Numbers;
import dev.proofload.stores.Outcome;
import java.math.BigDecimal;

/** The values at which a counter may end, given its changes. For one thread. */
final class PossibleRange {
    private long acknowledged;
    private long unknown;
    private BigDecimal certain = BigDecimal.ZERO;
    private BigDecimal perhapsLess = BigDecimal.ZERO;
    private BigDecimal perhapsMore = BigDecimal.ZERO;

    void add(Outcome outcome, BigDecimal change) {
        if (outcome == Outcome.ACKNOWLEDGED) {
            acknowledged++;
            certain = certain.add(change);
        } else if (outcome == Outcome.UNKNOWN) {
            unknown++;
            if (change.signum() < 0) {
                perhapsLess = perhapsLess.add(change);
            } else {
                perhapsMore = perhapsMore.add(change);
            }
        }
    }

    /** Whether any change may have been applied. */
    boolean hasChanges() {
        return acknowledged + unknown > 0;
    }

    /** How far above the range the last value lies, or below it if negative; 0 within it. */
    BigDecimal excess(BigDecimal first, BigDecimal last) {
        BigDecimal unexplained = last.subtract(first).subtract(certain);
        return unexplained.subtract(unexplained.max(perhapsLess).min(perhapsMore));
    }

    /** Continues a sentence that starts with what was counted. The noun is for one of the changes. */
    String told(BigDecimal first, BigDecimal last, String noun) {
        BigDecimal excess = excess(first, last);
        BigDecimal expected = first.add(certain);
        return " began at " + StoryWords.amount(first) + ". With "
                + Numbers.counted(acknowledged, "acknowledged " + noun)
                + (acknowledged == 0 ? "" : " (" + StoryWords.amount(certain) + " in all)")
                + (unknown == 0 ? "" : " and " + Numbers.counted(unknown, "unknown one")) + ", it had to end "
                + (perhapsLess.compareTo(perhapsMore) == 0 ? "at " : "")
                + StoryWords.range(expected.add(perhapsLess), expected.add(perhapsMore)) + ". It ended at "
                + StoryWords.amount(last)
                + (excess.signum() == 0
                        ? "."
                        : ", which is " + StoryWords.amount(excess.abs())
                                + (excess.signum() > 0 ? " too high." : " too low."));
    }
}
