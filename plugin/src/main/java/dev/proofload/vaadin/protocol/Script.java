package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.vaadin.browser.Operation;
import dev.proofload.vaadin.browser.ScriptParser;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** One script of a message: its operations, and the arguments that they refer to. */
final class Script {
    private static final Memo<List<Operation>> READ = new Memo<>(ScriptParser::read);
    private static final int LONGEST_SHARED = 8000;

    private final StateTree tree;
    private final JsonNode entry;
    private final String text;
    private final List<Operation> operations;

    Script(StateTree tree, JsonNode entry) {
        this.tree = tree;
        this.entry = entry;
        text = entry.path(entry.size() - 1).asText();
        operations = text.length() > LONGEST_SHARED ? ScriptParser.read(text) : READ.of(text);
    }

    List<Operation> operations() {
        return operations;
    }

    /** The channel on which the server awaits the result; missing if it does not. */
    JsonNode resultChannel() {
        JsonNode channel = entry.path(entry.size() - 3);
        return text.startsWith("try") && channel.has(Replies.CHANNEL) ? channel : MissingNode.getInstance();
    }

    /** Missing when there are fewer, or the script computes it. */
    JsonNode value(Operation operation, int index) {
        return index < operation.values().size() ? valueOf(operation.values().get(index)) : MissingNode.getInstance();
    }

    JsonNode valueOf(String written) {
        return switch (written.isEmpty() ? '?' : written.charAt(0)) {
            case '$' -> entry.path(NumberUtils.toInt(written.substring(1), -1));
            case '\'', '"' -> TextNode.valueOf(StringUtils.strip(written, written.substring(0, 1)));
            case '?' -> MissingNode.getInstance();
            default ->
                switch (written) {
                    case "this" -> self();
                    case "true", "false" -> BooleanNode.valueOf(written.equals("true"));
                    case "null" -> NullNode.getInstance();
                    default -> NumberUtils.isParsable(written) ? TextNode.valueOf(written) : MissingNode.getInstance();
                };
        };
    }

    /** The element at the start of the receiver, such as the grid in {@code $0.$connector}. */
    @Nullable
    Node element(Operation operation) {
        return node(valueOf(StringUtils.substringBefore(operation.receiver(), ".")));
    }

    @Nullable
    Node node(JsonNode value) {
        return value.has(Replies.NODE) ? tree.node(value.path(Replies.NODE).asInt()) : null;
    }

    /** An element's script is a function that is applied to it. */
    private JsonNode self() {
        for (int i = operations.size() - 1; i >= 0; i--) {
            Operation operation = operations.get(i);
            if (operation.path().equals("apply") && !operation.values().contains("this")) {
                return value(operation, 0);
            }
        }
        return MissingNode.getInstance();
    }
}
