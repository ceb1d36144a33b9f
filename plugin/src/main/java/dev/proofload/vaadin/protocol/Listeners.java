package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;

/** Builds an event's data from the expressions that its listener asks the browser to evaluate. */
final class Listeners {
    private static final Pattern NUMERIC =
            Pattern.compile("event(\\.detail)?\\.((screen|client|offset|page)[XY]( - .*)?|button)");

    private static final Memo<Boolean> IS_NUMERIC = new Memo<>(256, NUMERIC.asMatchPredicate()::test);

    private Listeners() {}

    static ObjectNode data(JsonNode expressions, Node node, ObjectNode given) {
        ObjectNode data = Replies.object();
        expressions.fields().forEachRemaining(entry -> {
            String expression = entry.getKey();
            JsonNode setting = entry.getValue();
            if (setting.isArray()) {
                // Debounced: the user has stopped typing, so this is the last phase that the listener wants.
                JsonNode phases = setting.path(setting.size() - 1);
                if (phases.size() > 1) {
                    data.put("for", phases.path(phases.size() - 1).asText());
                }
                data.put(expression, 1);
            } else if (expression.startsWith("]")) {
                data.put(expression, node.id());
            } else if (!expression.startsWith("}")) {
                putNeutral(data, expression, setting.asBoolean(), node);
            }
        });
        return data.setAll(given);
    }

    private static void putNeutral(ObjectNode data, String expression, boolean isFilter, Node node) {
        if (isFilter || expression.equals("event.isTrusted")) {
            data.put(expression, true);
        } else if (expression.equals("1")) {
            data.put(expression, 1);
        } else if (expression.endsWith("Key") && !expression.endsWith("itemKey")) {
            data.put(expression, false);
        } else if (IS_NUMERIC.of(expression)) {
            data.put(expression, 0);
        } else if (expression.startsWith("element.")) {
            JsonNode value = node.property(expression.substring("element.".length()));
            data.set(expression, value.isMissingNode() ? data.nullNode() : value);
        } else {
            data.putNull(expression);
        }
    }
}
