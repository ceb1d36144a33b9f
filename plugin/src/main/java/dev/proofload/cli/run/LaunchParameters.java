package dev.proofload.cli.run;

import dev.proofload.plan.PlanFile;
import dev.proofload.settings.BadInputException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Reads parameters as {@link PreparedPlan} does, inside a JMeter that something else has started. */
public final class LaunchParameters {
    private final ParameterNames names;
    private final ParameterValues values;

    public LaunchParameters(PlanFile plan, Path workingFolder) {
        names = new ParameterNames(plan, Set.of(), Set.of());
        values = new ParameterValues(plan, false, workingFolder);
    }

    /**
     * The wanted parameters, with paths made absolute. A near miss gets only a note, because an environment or a build
     * serves many plans, and the name may be another's.
     *
     * @throws BadInputException for a value that the plan cannot use
     */
    public Map<String, String> checked(GivenParameters given, Predicate<String> wanted, PrintStream console) {
        Map<String, String> merged = given.merged(names.parameters());
        merged.keySet().removeIf(wanted.negate());
        merged.replaceAll((name, value) -> {
            names.nearMiss(name).ifPresent(text -> console.println("Note: " + given.sourceOf(name) + ": " + text));
            try {
                return value.isEmpty() ? value : values.checked(name, value);
            } catch (BadInputException e) {
                throw e.at(given.sourceOf(name));
            }
        });
        return merged;
    }
}
