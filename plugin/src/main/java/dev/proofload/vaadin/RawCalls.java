package dev.proofload.vaadin;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.Parsers;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Locator;
import dev.proofload.vaadin.screen.Nearest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Properties, events and methods by name, for components that no other action knows. */
final class RawCalls {
    private static final ObjectReader JSON =
            new ObjectMapper().reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** A name, and the JSON that goes with it. */
    record Call(String name, JsonNode content) {}

    private RawCalls() {}

    /** Reads the value of one of the three actions. */
    static Call parse(Action action, String value) {
        if (action == Action.SET_PROPERTY) {
            String[] parts = value.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank()) {
                throw Parsers.unexpected(value, "a property with its value, such as stars=4");
            }
            return new Call(parts[0].strip(), json(parts[1]).orElse(TextNode.valueOf(parts[1])));
        }
        String[] parts = value.strip().split("\\s+", 2);
        JsonNode none = action == Action.FIRE_EVENT ? Replies.object() : Replies.array();
        String example = action == Action.FIRE_EVENT ? "praise {\"event.detail\": 4}" : "tip [\"Ann\", 4]";
        Optional<JsonNode> content = parts.length < 2 ? Optional.of(none) : json(parts[1]);
        return new Call(
                parts[0],
                content.filter(given -> given.getNodeType() == none.getNodeType())
                        .orElseThrow(() -> Parsers.unexpected(value, "a name, alone or with JSON as in " + example)));
    }

    static void setProperty(Ui ui, Node node, Call call) {
        Fields.commit(ui, node, call.name(), call.content());
    }

    static void fireEvent(Ui ui, Node node, Call call) {
        if (!ui.fire(node, call.name(), (ObjectNode) call.content())) {
            throw Clicks.wrongTarget(
                    node,
                    "has no listener for " + Locator.quote(call.name()) + Nearest.among(call.name(), node.events()));
        }
    }

    static void callMethod(Ui ui, Node node, Call call) {
        List<JsonNode> arguments = new ArrayList<>();
        call.content().forEach(arguments::add);
        if (!ui.callIfOffered(node, call.name(), arguments.toArray())) {
            throw Clicks.wrongTarget(
                    node, "has no method " + Locator.quote(call.name()) + Nearest.among(call.name(), node.methods()));
        }
    }

    private static Optional<JsonNode> json(String text) {
        try {
            return Optional.of(JSON.readTree(text)).filter(tree -> !tree.isMissingNode());
        } catch (JsonProcessingException notJson) {
            return Optional.empty();
        }
    }
}
