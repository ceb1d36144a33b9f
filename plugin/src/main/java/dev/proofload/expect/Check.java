package dev.proofload.expect;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.template.Variables;
import java.util.Optional;

/** One thing that a reply must satisfy. Immutable; {@code toString()} is how a plan writes it. */
public interface Check {
    /** What was expected and what was found, unless it holds. Throws {@link BadInputException} when the plan is at fault. */
    Optional<String> failure(ParsedReply reply, Variables variables);

    /** The part of a JSON body that it reads. */
    default Optional<JsonSelector> jsonPath() {
        return Optional.empty();
    }
}
