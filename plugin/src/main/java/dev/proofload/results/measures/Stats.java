package dev.proofload.results.measures;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A label's or a level's figures as a summary gives them: of all samples, and of the successes alone. */
public record Stats(@JsonUnwrapped Figures all, long errors, Figures ok) {

    public static Stats of(Outcomes outcomes, double seconds) {
        return new Stats(Figures.of(outcomes.all(), seconds), outcomes.errors(), Figures.of(outcomes.ok(), seconds));
    }
}
