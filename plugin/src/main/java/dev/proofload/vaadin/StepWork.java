package dev.proofload.vaadin;

import dev.proofload.vaadin.checks.Doubt;
import dev.proofload.vaadin.protocol.RequestTally;
import java.util.List;
import java.util.Set;

/**
 * What a step cost, and what it leaves a reader to know although it may have passed.
 *
 * @param errors the texts of error notifications that no check names in full
 * @param removesByPosition whether it expects a row to go that only its position names
 * @param unknownScripts a name for each script that the client did not understand
 */
public record StepWork(
        RequestTally.Count sent,
        Set<Doubt> doubts,
        List<String> errors,
        boolean removesByPosition,
        List<String> unknownScripts) {}
