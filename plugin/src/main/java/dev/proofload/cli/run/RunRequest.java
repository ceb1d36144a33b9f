package dev.proofload.cli.run;

import java.util.List;

/**
 * What to run.
 *
 * @param plan a shipped plan's name, or a path
 * @param limits added to the plan's own
 */
public record RunRequest(String plan, GivenParameters parameters, List<String> limits, boolean smoke) {}
