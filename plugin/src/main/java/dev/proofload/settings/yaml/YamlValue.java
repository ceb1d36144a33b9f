package dev.proofload.settings.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.NearMiss;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.commons.lang3.StringUtils;

/** A text, a list or a map. One that was read knows its file, line and column, and leads each complaint with them. Immutable. */
public final class YamlValue {
    public static final YamlValue EMPTY = text("");

    /** JSON's own spellings. {@code 010} and {@code 1e3} are not among them, and stay text. */
    private static final Pattern JSON_LITERAL = Pattern.compile("true|false|null|0|-?[1-9]\\d*|-?(0|[1-9]\\d*)\\.\\d+");

    /** How a text is written. */
    public enum Style {
        PLAIN,
        QUOTED,
        /** Led by {@code !fixed}. */
        FIXED
    }

    private final Object content;
    private final Style style;
    private final String place;
    private final String keyPlace;
    private final String comment;

    private YamlValue(Object content, Style style, String place, String keyPlace, String comment) {
        this.content = content;
        this.style = style;
        this.place = place;
        this.keyPlace = keyPlace;
        this.comment = comment;
    }

    public static YamlValue text(String text) {
        return text(text, Style.PLAIN);
    }

    public static YamlValue text(String text, Style style) {
        return new YamlValue(text, style, "", "", "");
    }

    public static YamlValue list(List<YamlValue> items) {
        return new YamlValue(List.copyOf(items), Style.PLAIN, "", "", "");
    }

    public static YamlValue map(Map<String, YamlValue> entries) {
        return new YamlValue(Collections.unmodifiableMap(new LinkedHashMap<>(entries)), Style.PLAIN, "", "", "");
    }

    /** With {@code typed}, a string that would read as a number, a flag or null is quoted. */
    public static YamlValue of(JsonNode json, boolean typed) {
        if (json.isObject()) {
            Map<String, YamlValue> entries = new LinkedHashMap<>();
            json.properties().forEach(entry -> entries.put(entry.getKey(), of(entry.getValue(), typed)));
            return map(entries);
        }
        if (json.isArray()) {
            return list(StreamSupport.stream(json.spliterator(), false)
                    .map(item -> of(item, typed))
                    .toList());
        }
        String text = json.isNumber() ? json.decimalValue().toPlainString() : json.asText();
        boolean quoted = text.isEmpty()
                || (typed && json.isTextual() && JSON_LITERAL.matcher(text).matches());
        return text(text, quoted ? Style.QUOTED : Style.PLAIN);
    }

    /** With {@code typed}, what is unquoted and spelt as in JSON becomes a number, a flag or null. All else is text. */
    public JsonNode toJson(boolean typed) {
        if (isMap()) {
            ObjectNode object = JsonNodeFactory.instance.objectNode();
            entries().forEach((key, value) -> object.set(key, value.toJson(typed)));
            return object;
        }
        if (isList()) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(items().stream().map(item -> item.toJson(typed)).toList());
        }
        String text = text();
        if (!typed
                || style != Style.PLAIN
                || !(text.isEmpty() || JSON_LITERAL.matcher(text).matches())) {
            return TextNode.valueOf(text);
        }
        return switch (text) {
            case "", "null" -> NullNode.getInstance();
            case "true", "false" -> BooleanNode.valueOf(text.equals("true"));
            default -> DecimalNode.valueOf(new BigDecimal(text));
        };
    }

    public boolean isText() {
        return content instanceof String;
    }

    public boolean isList() {
        return content instanceof List;
    }

    public boolean isMap() {
        return content instanceof Map;
    }

    /** Whether nothing at all was written, as after {@code log-in:}. */
    public boolean isEmpty() {
        return style == Style.PLAIN && content.equals("");
    }

    /** Empty for a value that was not read from a file. */
    public String place() {
        return place;
    }

    public Style style() {
        return style;
    }

    public String text() {
        if (content instanceof String text) {
            return text;
        }
        throw unexpected("one value. If it is text that holds a colon, put it in quotes");
    }

    /** A list's items. Anything else that is not empty counts as a list of one. */
    @SuppressWarnings("unchecked") // Only list() stores a List.
    public List<YamlValue> items() {
        return isList() ? (List<YamlValue>) content : isEmpty() ? List.of() : List.of(this);
    }

    @SuppressWarnings("unchecked") // Only map() stores a Map.
    public Map<String, YamlValue> entries() {
        if (!isMap() && !isEmpty()) {
            throw unexpected("keys with values. A colon needs a space after it");
        }
        return isMap() ? (Map<String, YamlValue>) content : Map.of();
    }

    /** The entries, after refusing any other key than these. */
    public Map<String, YamlValue> entries(Collection<String> keys, String where) {
        entries().forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.unknownKey(key, keys, where);
            }
        });
        return entries();
    }

    /** Runs work that reads this value, and leads its complaint with the value's place. */
    public <T> T parsed(String key, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw !place.isEmpty() && String.valueOf(e.getMessage()).startsWith(place)
                    ? e
                    : error(key + ": " + e.getMessage());
        }
    }

    public BadInputException error(String message) {
        return new BadInputException(place.isEmpty() ? message : place + ": " + message);
    }

    /** A complaint about the key under which this value stands. */
    public BadInputException keyError(String message) {
        return at(keyPlace).error(message);
    }

    public BadInputException unknownKey(String key, Collection<String> keys, String where) {
        String suggestion = NearMiss.suggestion(key, keys);
        return keyError('"' + StringUtils.abbreviate(key, 80) + "\" is not a key of " + where + "."
                + (suggestion.isEmpty()
                        ? " Its keys are " + String.join(", ", new TreeSet<>(keys)) + "."
                        : suggestion));
    }

    /** Lines that {@link YamlWriter} puts above the value's key, or above the item. */
    public YamlValue withComment(String lines) {
        return new YamlValue(content, style, place, keyPlace, lines);
    }

    /** For a value that was made from another, and is to be blamed where that one stands. */
    public YamlValue placedAs(YamlValue other) {
        return new YamlValue(content, style, other.place, other.keyPlace, comment);
    }

    String comment() {
        return comment;
    }

    YamlValue at(String newPlace) {
        return new YamlValue(content, style, newPlace, newPlace, comment);
    }

    YamlValue under(YamlValue key) {
        return new YamlValue(content, style, isEmpty() ? key.place : place, key.place, comment);
    }

    private BadInputException unexpected(String expected) {
        return error("found " + (isText() ? "one value" : isList() ? "a list" : "keys with values") + ", expected "
                + expected + ".");
    }
}
