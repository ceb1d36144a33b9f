package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.Variables;
import java.util.Optional;

/** A condition on what a JSON path picks. */
record JsonCheck(JsonSelector path, Condition condition) implements Check {
    static Check of(Pairs.Pair line) {
        return new JsonCheck(JsonSelector.of(line.name()), new Condition(line.value()));
    }

    @Override
    public Optional<String> failure(ParsedReply reply, Variables variables) {
        JsonNode found = reply.json(path);
        Optional<String> notJson = reply.notJson();
        boolean holds = path.isDefinite()
                ? condition.holds(found, variables)
                : condition.holdsForEvery(found.isArray() ? found : JsonTemplate.JSON.createArrayNode(), variables);
        if (holds || notJson.isPresent()) {
            return notJson;
        }
        String expected = condition.expected(variables, value -> reply.shown(path, value));
        boolean nothing = found.isMissingNode() || (!path.isDefinite() && found.isEmpty());
        return Optional.of(path + ": expected " + expected + ", found "
                + (nothing ? "nothing. " + reply.content().excerpt() : shown(reply, found) + "."));
    }

    @Override
    public Optional<JsonSelector> jsonPath() {
        return Optional.of(path);
    }

    @Override
    public String toString() {
        return path + ": " + condition;
    }

    private String shown(ParsedReply reply, JsonNode found) {
        String value = reply.shown(path, Operand.textOf(found));
        boolean sized = condition.isOfSize() && (found.isContainerNode() || found.isTextual());
        return (sized ? "size " + Condition.sizeOf(found) + " in " : "")
                + (found.isTextual() ? '"' + value + '"' : value);
    }
}
