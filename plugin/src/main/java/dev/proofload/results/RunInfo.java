package dev.proofload.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What was asked of a run, with secrets masked. With the intervals, it is all that a verdict needs.
 *
 * @param demo the demo target that took the load, or empty for the user's own system
 * @param command the command that repeats the run, or empty
 * @param environment versions and machine
 */
public record RunInfo(
        String id,
        String plan,
        long startedAtMillis,
        boolean smoke,
        String demo,
        String command,
        List<String> limits,
        Map<String, String> parameters,
        Map<String, String> environment) {

    public RunInfo {
        command = Printable.of(command);
        parameters = new LinkedHashMap<>(parameters);
        parameters.replaceAll((name, value) -> Printable.of(value));
    }

    public RunInfo withLimits(List<String> others) {
        return new RunInfo(id, plan, startedAtMillis, smoke, demo, command, others, parameters, environment);
    }
}
