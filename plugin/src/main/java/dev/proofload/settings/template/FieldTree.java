package dev.proofload.settings.template;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Field.Structure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;

/** Turns the maps and lists of a plan into the text that a field stores, and back. A scalar is always the text itself. */
public final class FieldTree {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String VALUE = "value";
    private static final String BAR = " | ";

    private FieldTree() {}

    /** Throws {@link BadInputException} for a tree that does not fit the structure. */
    public static String toText(Structure structure, JsonNode tree) {
        if (!tree.isContainerNode()) {
            return scalar(tree);
        }
        return switch (structure) {
            case TEXT -> scalar(tree);
            case COMMAS -> items(tree).map(FieldTree::scalar).collect(Collectors.joining(","));
            case LINES -> items(tree).map(FieldTree::oneLine).collect(Collectors.joining("\n"));
            case NAMED_LINES ->
                (tree.isArray() ? items(tree) : Stream.of(tree))
                        .map(FieldTree::namedLine)
                        .collect(Collectors.joining("\n"));
            case MAP, MAP_OF_JSON, HEADERS -> pairs(structure, tree);
            case JSON -> json(tree);
        };
    }

    /** The text itself, as a scalar, where no map or list would give it back. Only JSON's spacing may change. */
    public static JsonNode toTree(Structure structure, String text) {
        try {
            JsonNode tree = switch (structure) {
                case TEXT -> NODES.textNode(text);
                case COMMAS -> list(Stream.of(text.split(",", -1)));
                case LINES -> list(Pairs.lines(text).stream().map(TextTemplate::toString));
                case NAMED_LINES ->
                    NODES.arrayNode()
                            .addAll(text.lines().map(FieldTree::namedItem).toList());
                case MAP, MAP_OF_JSON -> map(Pairs.parse(text));
                case HEADERS -> map(Pairs.parseUnquoted(text));
                case JSON -> jsonTree(text);
            };
            UnaryOperator<String> normalised =
                    structure == Structure.JSON ? json -> JsonTemplate.of(json).toString() : UnaryOperator.identity();
            boolean same = normalised.apply(toText(structure, tree)).equals(normalised.apply(text));
            return same && !text.isEmpty() ? tree : NODES.textNode(text);
        } catch (BadInputException e) {
            return NODES.textNode(text);
        }
    }

    /** As {@link #toTree(Structure, String)}, but JSON that JMeter may fill in keeps each of its characters. */
    public static JsonNode treeOf(Field<?> field, String text) {
        Structure structure = field.syntax().structure();
        JsonNode tree = toTree(structure, text);
        return structure != Structure.JSON
                        || field.isAsWritten()
                        || toText(structure, tree).equals(text)
                ? tree
                : NODES.textNode(text);
    }

    private static String pairs(Structure structure, JsonNode tree) {
        if (!tree.isObject()) {
            throw new BadInputException("found a list, expected a map of names to values.");
        }
        List<String> lines = new ArrayList<>();
        tree.properties().forEach(entry -> {
            JsonNode given = entry.getValue();
            if (structure == Structure.MAP_OF_JSON && given.isContainerNode()) {
                lines.add(Pairs.line(entry.getKey(), json(given)));
                return;
            }
            (given.isArray() ? items(given) : Stream.of(given))
                    .map(value -> structure == Structure.HEADERS
                            ? entry.getKey() + ": " + oneLine(value)
                            : Pairs.line(
                                    entry.getKey(),
                                    structure == Structure.MAP_OF_JSON ? value.asText() : scalar(value)))
                    .forEach(lines::add);
        });
        return String.join("\n", lines);
    }

    private static String namedLine(JsonNode item) {
        if (!item.isObject()) {
            return oneLine(item);
        }
        List<String> names = item.properties().stream()
                .map(Map.Entry::getKey)
                .filter(name -> !name.equals(VALUE))
                .toList();
        if (names.size() != 1) {
            throw new BadInputException("an item has one name, and may have a value. Put a dash before each.");
        }
        return (names.get(0) + ": " + oneLine(item.get(names.get(0)))
                        + (item.has(VALUE) ? BAR + oneLine(item.get(VALUE)) : ""))
                .strip();
    }

    private static JsonNode namedItem(String line) {
        String[] parts = StringUtils.substringAfter(line, ": ").split(Pattern.quote(BAR), 2);
        ObjectNode item = NODES.objectNode().put(StringUtils.substringBefore(line, ":"), parts[0]);
        return parts.length == 1 ? item : item.put(VALUE, parts[1]);
    }

    private static String json(JsonNode node) {
        if (node.isObject()) {
            return node.properties().stream()
                    .map(entry -> string(entry.getKey()) + ": " + json(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (node.isArray()) {
            return items(node).map(FieldTree::json).collect(Collectors.joining(", ", "[", "]"));
        }
        return node.isTextual() ? string(node.asText()) : node.toString();
    }

    /** A function's arguments must not be escaped with the text around them. */
    private static String string(String written) {
        TextTemplate text = TextTemplate.of(written);
        return text.part(TextNode.valueOf(text.marked()).toString()).toString();
    }

    private static JsonNode jsonTree(String text) {
        TextTemplate quoted = JsonTemplate.withQuotes(TextTemplate.of(text));
        JsonNode marked = JsonTemplate.read(quoted.marked());
        return marked.isContainerNode() ? unmarked(marked, quoted) : NODES.textNode(text);
    }

    private static JsonNode unmarked(JsonNode node, TextTemplate field) {
        if (node.isObject()) {
            ObjectNode object = NODES.objectNode();
            node.properties()
                    .forEach(entry ->
                            object.set(field.part(entry.getKey()).toString(), unmarked(entry.getValue(), field)));
            return object;
        }
        if (node.isArray()) {
            return NODES.arrayNode()
                    .addAll(items(node).map(item -> unmarked(item, field)).toList());
        }
        return node.isTextual() ? NODES.textNode(field.part(node.asText()).toString()) : node;
    }

    private static JsonNode map(List<Pairs.Pair> pairs) {
        ObjectNode map = NODES.objectNode();
        for (Pairs.Pair pair : pairs) {
            String name = pair.name().toString();
            JsonNode earlier = map.get(name);
            if (earlier == null) {
                map.put(name, pair.value().toString());
            } else {
                ArrayNode values = earlier instanceof ArrayNode several
                        ? several
                        : map.putArray(name).add(earlier);
                values.add(pair.value().toString());
            }
        }
        return map;
    }

    private static JsonNode list(Stream<String> items) {
        ArrayNode list = NODES.arrayNode();
        items.forEach(list::add);
        return list.size() == 1 ? list.get(0) : list;
    }

    private static Stream<JsonNode> items(JsonNode list) {
        if (!list.isArray()) {
            throw new BadInputException("found a map, expected a list.");
        }
        return StreamSupport.stream(list.spliterator(), false);
    }

    private static String oneLine(JsonNode node) {
        String text = scalar(node).strip();
        if (text.lines().count() > 1) {
            throw new BadInputException("found several lines, expected one.");
        }
        return text;
    }

    private static String scalar(JsonNode node) {
        if (node.isContainerNode()) {
            throw new BadInputException("found a " + (node.isArray() ? "list" : "map") + ", expected one value.");
        }
        return node.isNull() ? "" : node.asText();
    }
}
