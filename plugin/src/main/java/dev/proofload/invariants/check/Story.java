package dev.proofload.invariants.check;

import dev.proofload.results.sections.Block;
import java.util.List;

/**
 * One anomaly, told so that a developer can look for its cause.
 *
 * @param text what was possible, and what was found
 * @param atMillis the moment, by the calendar, from which the operations' times count
 */
public record Story(InvariantFigure figure, String key, String text, long atMillis, List<Line> operations) {
    /**
     * An operation on the key.
     *
     * @param began milliseconds
     * @param ended NaN when it has no end
     * @param named whether the story's text is about it
     */
    public record Line(String user, double began, double ended, String text, Block.Tone tone, boolean named) {}

    public Story withOperations(List<Line> others) {
        return new Story(figure, key, text, atMillis, others);
    }
}
