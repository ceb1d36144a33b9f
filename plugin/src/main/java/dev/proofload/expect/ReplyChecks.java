package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** All that one step checks and keeps. Immutable. */
public final class ReplyChecks {
    private final List<Check> checks;
    private final List<Keep> keeps;
    private final List<JsonSelector> paths;

    public ReplyChecks(List<Check> checks, List<Keep> keeps) {
        this.checks = List.copyOf(checks);
        this.keeps = List.copyOf(keeps);
        paths = Stream.concat(
                        checks.stream().map(Check::jsonPath), keeps.stream().map(Keep::jsonPath))
                .flatMap(Optional::stream)
                .toList();
    }

    public boolean isEmpty() {
        return checks.isEmpty() && keeps.isEmpty();
    }

    /**
     * A message for each thing that is wrong with the reply. Only when there is none are the values kept, so a failure
     * leaves the variables as they were. Throws {@link BadInputException} when the plan is at fault.
     */
    public List<String> failures(ReplyContent content, UserValues user) {
        ParsedReply reply = new ParsedReply(content, paths, user);
        List<String> failures = new ArrayList<>(0);
        for (Check check : checks) {
            add(check.failure(reply, user), failures);
        }
        JsonNode[] found = new JsonNode[keeps.size()];
        for (int index = 0; index < found.length && failures.isEmpty(); index++) {
            found[index] = keeps.get(index).find(reply, user);
            add(keeps.get(index).failure(found[index], reply), failures);
        }
        for (int index = 0; index < found.length && failures.isEmpty(); index++) {
            keeps.get(index).store(found[index], user);
        }
        return failures;
    }

    /** Every JSON check says the same about a body that is not JSON. */
    private static void add(Optional<String> failure, List<String> failures) {
        if (failure.isPresent() && !failures.contains(failure.get())) {
            failures.add(failure.get());
        }
    }
}
