package dev.proofload.expect;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.spi.json.JacksonJsonNodeJsonProvider;
import com.jayway.jsonpath.spi.mapper.JacksonMappingProvider;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A JSON path. One of plain names and indexes becomes a pointer, which is many times quicker and can be followed while a
 * reply streams. Any other goes to json-path. A variable is one name, index or value. Immutable.
 */
public final class JsonSelector {
    /** A long decimal must not pass through a double. */
    public static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private static final Configuration JACKSON = Configuration.builder()
            .jsonProvider(new JacksonJsonNodeJsonProvider(JSON))
            .mappingProvider(new JacksonMappingProvider(JSON))
            .build();
    private static final String MARKED = TextTemplate.MARKED.replace("(", "(?:");
    private static final Pattern STEP = Pattern.compile(
            "\\.([^.\\[\\]*()\\s'\"]++)|\\[(\\d++|" + MARKED + ")]" + "|\\['([^'\\\\]*+)']|\\[\"([^\"\\\\]*+)\"]");
    private static final Pattern NAME = Pattern.compile("[\\w-]+");
    private static final Pattern QUOTED = Pattern.compile("'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");
    /** Where a variable may stand: in quotes, in a name after a dot, or by itself. */
    private static final Pattern PLACE = Pattern.compile(
            "(" + QUOTED + ")|((?<!\\.)\\.|(?<=\\.\\.))([\\w-]*+(?:" + MARKED + "[\\w-]*+)++)|" + MARKED);

    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");
    private static final String A_PATH = "a JSON path such as $.order.id";
    private static final Variables NONE = Variables.of(Map.of());

    private final TextTemplate text;
    /** Null unless the path is plain. */
    private final @Nullable List<TextTemplate> steps;

    private final @Nullable JsonPointer fixedPointer;
    private final @Nullable JsonPath example;

    private JsonSelector(TextTemplate given) {
        String marked = given.marked().strip();
        text = given.part(marked.startsWith("$") ? marked : (marked.startsWith("[") ? "$" : "$.") + marked);
        steps = plainSteps(text);
        fixedPointer = steps != null && text.isConstant() ? pointer(NONE) : null;
        example = steps == null ? compile(placeholder -> "0") : null;
    }

    /** A path with no variables. */
    public static JsonSelector of(String text) {
        return new JsonSelector(TextTemplate.of(TextTemplate.escape(text)));
    }

    /** For a check. A filter's own regular expression could run for ever, so it is refused. */
    static JsonSelector of(TextTemplate text) {
        String syntax = QUOTED.matcher(text.marked()).replaceAll("");
        // json-path would drop an unfinished end in silence.
        if (StringUtils.countMatches(syntax, '[') != StringUtils.countMatches(syntax, ']')) {
            throw Parsers.unexpected(text.toString(), A_PATH);
        }
        if (syntax.contains("=~")) {
            throw new BadInputException(
                    text + " has =~ in a filter. Select the values, and give \"matches\" as the condition.");
        }
        return new JsonSelector(text);
    }

    /** The path of an object's member of any name, as a field has it written. */
    public static String child(String path, String name) {
        return NAME.matcher(name).matches()
                ? path + "." + name
                : path + "['" + (StringUtils.containsAny(name, "'\\\n\r$") ? escaped(name) : name) + "']";
    }

    /** The JSON pointer of a path of plain names, which is all that can be followed while a listing streams. */
    public static String pointerTo(String text) {
        String plain = StringUtils.removeEnd(StringUtils.removeEnd(text.strip(), "[*]"), ".*");
        String rooted = plain.startsWith("$") ? plain : "$." + plain;
        if (!rooted.matches("\\$(\\.[\\w-]+)*")) {
            throw Parsers.unexpected(text, "a path of plain names, such as $.data.items, or $ for the whole reply");
        }
        return rooted.substring(1).replace('.', '/');
    }

    /** Empty when there is nothing at the path, or the text is not JSON. */
    public String in(String json) {
        try {
            return in(JSON.readTree(json));
        } catch (JsonProcessingException e) {
            return "";
        }
    }

    public String in(JsonNode entry) {
        JsonNode found = select(entry, NONE);
        return text(!isDefinite() && found.size() <= 1 ? found.path(0) : found);
    }

    public static String text(JsonNode node) {
        return node.isContainerNode() ? node.toString() : node.isNull() ? "" : node.asText();
    }

    /** A missing node when nothing is there. A path that is not definite gives an array of its matches. */
    JsonNode select(JsonNode root, Variables variables) {
        if (example == null) {
            return root.at(pointer(variables));
        }
        JsonPath path = text.isConstant() ? example : compile(variables);
        try {
            Object found = path.read(root, JACKSON);
            return found instanceof JsonNode tree ? tree : JSON.valueToTree(found);
        } catch (JsonPathException nothingThere) {
            return MissingNode.getInstance();
        }
    }

    /** Whether it picks one value, as a function at a path's end does too. */
    boolean isDefinite() {
        return example == null || example.isDefinite() || text.marked().endsWith(")");
    }

    boolean isPlain() {
        return steps != null;
    }

    JsonPointer pointer(Variables variables) {
        if (fixedPointer != null) {
            return fixedPointer;
        }
        StringBuilder pointer = new StringBuilder();
        for (TextTemplate step : steps == null ? List.<TextTemplate>of() : steps) {
            pointer.append('/').append(step.fill(variables).replace("~", "~0").replace("/", "~1"));
        }
        return JsonPointer.compile(pointer.toString());
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static @Nullable List<TextTemplate> plainSteps(TextTemplate path) {
        List<TextTemplate> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path.marked());
        for (int at = 1; at < path.marked().length(); at = step.end()) {
            if (!step.region(at, path.marked().length()).lookingAt()) {
                return null;
            }
            steps.add(path.part(StringUtils.defaultString(
                    StringUtils.firstNonEmpty(step.group(1), step.group(2), step.group(3), step.group(4)))));
        }
        return steps;
    }

    private JsonPath compile(Variables variables) {
        String filled = PLACE.matcher(text.marked()).replaceAll(place -> {
            String found = place.group();
            if (place.group(1) != null) {
                return Matcher.quoteReplacement(text.part(found).fill(variables, JsonSelector::escaped));
            }
            boolean isName = place.group(3) != null;
            String value = text.part(isName ? place.group(3) : found).fill(variables);
            String quoted = "'" + escaped(value) + "'";
            return Matcher.quoteReplacement(
                    isName ? "[" + quoted + "]" : NUMBER.matcher(value).matches() ? value : quoted);
        });
        try {
            return JsonPath.compile(filled);
        } catch (JsonPathException | IllegalArgumentException e) {
            throw Parsers.unexpected(text.toString(), A_PATH);
        }
    }

    /** json-path looks for brackets and commas without regard to quotes, so it gets only letters and digits. */
    private static String escaped(String value) {
        return value.chars()
                .mapToObj(next -> Character.isLetterOrDigit(next)
                        ? Character.toString(next)
                        : String.format(Locale.ROOT, "\\u%04x", next))
                .collect(Collectors.joining());
    }
}
