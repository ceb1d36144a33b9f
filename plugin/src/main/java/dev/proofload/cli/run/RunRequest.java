package dev.proofload.cli.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What to run.
 *
 * @param plan a shipped plan's name, or a path
 * @param limits added to the plan's own
 */
public record RunRequest(String plan, GivenParameters parameters, List<String> limits, boolean smoke) {

    /** The same, as if this were also given with {@code -J}. */
    public RunRequest with(String name, String value) {
        Map<String, String> more = new LinkedHashMap<>(parameters.commandLine());
        more.put(name, value);
        return new RunRequest(
                plan, new GivenParameters(more, parameters.files(), parameters.environment()), limits, smoke);
    }
}
