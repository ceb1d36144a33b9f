package dev.proofload.expect;

import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.Variables;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A condition on the elements of an HTML page that a selector picks. */
record CssCheck(CssSelector selector, Condition condition) implements Check {
    private static final int MOST_SHOWN = 5;

    static Check of(Pairs.Pair line) {
        return new CssCheck(new CssSelector(line.name()), new Condition(line.value()));
    }

    @Override
    public Optional<String> failure(ParsedReply reply, Variables variables) {
        List<String> found = selector.select(reply.html(), variables);
        if (condition.holdsForAny(found, variables)) {
            return Optional.empty();
        }
        String shown = found.stream()
                .limit(MOST_SHOWN)
                .map(text -> '"' + reply.shown(selector.name(), text) + '"')
                .collect(Collectors.joining(
                        ", ",
                        found.size() == 1 ? "" : found.size() + " elements: ",
                        found.size() > MOST_SHOWN ? ", ..." : "."));
        return Optional.of(selector + ": expected "
                + condition.expected(variables, value -> reply.shown(selector.name(), value)) + ", found "
                + (found.isEmpty() ? "nothing. " + reply.content().excerpt() : shown));
    }

    @Override
    public String toString() {
        return "css " + selector + ": " + condition;
    }
}
