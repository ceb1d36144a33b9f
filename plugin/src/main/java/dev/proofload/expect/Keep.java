package dev.proofload.expect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterables;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Secrets;
import dev.proofload.settings.template.JsonTemplate;
import dev.proofload.settings.template.Pairs;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A value of a reply that becomes a variable, such as {@code id: $.id} or {@code etag: header ETag}. Immutable. */
public final class Keep {
    private static final Pattern SYNTAX = Pattern.compile(
            "(?s)((?:(?:optional|all|secret) +)*)(.*?)(?: +\\| +(regex(?= )|query(?= )|base64$) *(.*))?");
    private static final String SOURCES = "a JSON path such as $.id, header NAME, cookie NAME, redirect,"
            + " css SELECTOR, regex EXPRESSION, column NAME, body or status";

    private interface Source {
        List<String> find(ParsedReply reply, Variables variables);
    }

    private interface Filter {
        List<String> apply(String value, Variables variables);
    }

    private final String name;
    private final TextTemplate text;
    private final boolean optional;
    private final boolean all;
    private final boolean secret;
    /** What the reply calls the value. It can say that it is a secret where the variable's name does not. */
    private String sourceName = "";

    private final @Nullable JsonSelector path;
    private final @Nullable Source source;
    private final @Nullable Filter filter;

    Keep(Pairs.Pair line) {
        name = line.name().toString();
        text = line.value();
        if (!name.matches("[\\p{L}\\d_.-]+")) {
            throw Parsers.unexpected(name, "a variable's name, of letters, digits and _ . -");
        }
        Matcher parts = SYNTAX.matcher(text.marked());
        if (!parts.matches()) {
            throw Parsers.unexpected(text.toString(), SOURCES);
        }
        optional = parts.group(1).contains("optional");
        all = parts.group(1).contains("all");
        secret = parts.group(1).contains("secret");
        path = parts.group(2).startsWith("$") ? JsonSelector.of(text.part(parts.group(2))) : null;
        source = path == null ? source(parts.group(2)) : null;
        filter = parts.group(3) == null ? null : filter(parts.group(3), text.part(parts.group(4)));
        sourceName = filter != null && !parts.group(4).isEmpty()
                ? parts.group(4)
                : path != null ? path.toString() : sourceName;
    }

    String name() {
        return name;
    }

    Optional<JsonSelector> jsonPath() {
        return Optional.ofNullable(path);
    }

    /** A missing node when there is no value. A value that is a list, or one of several, comes as an array. */
    JsonNode find(ParsedReply reply, Variables variables) {
        JsonNode found = source != null ? list(source.find(reply, variables)) : MissingNode.getInstance();
        if (path != null) {
            found = reply.json(path);
        }
        if (filter != null) {
            found = list(texts(found).stream()
                    .flatMap(value -> filter.apply(value, variables).stream())
                    .toList());
        }
        if (found.isNull() || (!isOneValue() && found.isEmpty())) {
            return MissingNode.getInstance();
        }
        return all || (path != null && filter == null) ? found : found.path(0);
    }

    Optional<String> failure(JsonNode found, ParsedReply reply) {
        if (!found.isMissingNode() || optional) {
            return Optional.empty();
        }
        return Optional.of((path == null ? Optional.<String>empty() : reply.notJson())
                .orElseGet(() -> "keep " + name + ": expected a value at " + text + ", found nothing. "
                        + reply.content().excerpt()));
    }

    boolean isOptional() {
        return optional;
    }

    /** What was found, or each of its items. */
    List<String> values(JsonNode found, UserValues user) {
        List<String> values = texts(found);
        values.forEach(value -> hideIfSecret(value, user));
        return values;
    }

    void store(JsonNode found, UserValues user) {
        if (found.isArray() || all || found.isMissingNode()) {
            user.keepItems(name, values(found, user));
        }
        if (found.isMissingNode()) {
            user.keep(name, all ? "[]" : "");
            return;
        }
        String value = Operand.textOf(found.isArray() && !all && !isOneValue() ? found.path(0) : found);
        hideIfSecret(value, user);
        user.keep(name, value);
    }

    @Override
    public String toString() {
        return "keep " + name + ": " + text;
    }

    private boolean isOneValue() {
        return path != null && path.isDefinite() && filter == null;
    }

    private void hideIfSecret(String value, UserValues user) {
        if (secret || Secrets.isSecret(sourceName, value) || Secrets.isSecret(name, value)) {
            user.hide(value);
        }
    }

    private Source source(String marked) {
        TextTemplate argument =
                text.part(StringUtils.substringAfter(marked, " ").strip());
        String word = StringUtils.substringBefore(marked, " ");
        sourceName =
                word.equals("cookie") ? word : List.of("header", "column").contains(word) ? argument.toString() : "";
        return switch (argument.marked().isEmpty() ? word : word + " ") {
            case "header " -> (reply, variables) -> reply.content().headers(argument.fill(variables));
            case "cookie " -> (reply, variables) -> cookie(reply.content(), argument.fill(variables));
            case "redirect" ->
                (reply, variables) -> reply.content().redirect().stream().toList();
            case "column " -> (reply, variables) -> column(reply.text(), argument.fill(variables));
            case "body" -> (reply, variables) -> List.of(reply.text());
            case "status" -> (reply, variables) -> List.of(reply.content().status());
            case "regex " -> {
                Filter regex = filter("regex", argument);
                yield (reply, variables) -> regex.apply(reply.text(), variables);
            }
            case "css " -> {
                CssSelector selector = new CssSelector(argument);
                sourceName = selector.name();
                yield (reply, variables) -> selector.select(reply.html(), variables);
            }
            default -> throw Parsers.unexpected(text.toString(), SOURCES);
        };
    }

    private Filter filter(String word, TextTemplate argument) {
        if (word.equals("query")) {
            return (address, variables) -> parameter(address, argument.fill(variables));
        }
        if (word.equals("base64")) {
            return (value, variables) -> decoded(value);
        }
        BoundedRegex regex = new BoundedRegex(argument);
        return (value, variables) -> regex.find(value, all ? Integer.MAX_VALUE : 1, variables);
    }

    /** The last setting counts, and an empty one deletes the cookie. */
    private static List<String> cookie(ReplyContent reply, String name) {
        return reply.cookiesSet().stream()
                .map(cookie -> StringUtils.substringBefore(cookie, ";"))
                .filter(pair -> StringUtils.substringBefore(pair, "=").strip().equals(name))
                .map(pair -> StringUtils.substringAfter(pair, "=").strip())
                .reduce((earlier, later) -> later)
                .filter(value -> !value.isEmpty())
                .stream()
                .toList();
    }

    /** JMeter's JDBC Request answers with a line of names and a line for each row, parted by tabs. */
    private static List<String> column(String table, String name) {
        List<String> values = new ArrayList<>();
        int place = -1;
        for (String line : table.lines().toList()) {
            List<String> cells = List.of(line.split("\t", -1));
            if (place < 0) {
                place = Iterables.indexOf(cells, name::equalsIgnoreCase);
            } else if (line.isEmpty()) {
                break;
            } else if (place < cells.size() && !cells.get(place).equals("null")) {
                values.add(cells.get(place));
            }
        }
        return values;
    }

    private static List<String> decoded(String base64) {
        try {
            return List.of(new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException notBase64) {
            return List.of();
        }
    }

    private static List<String> parameter(String address, String name) {
        try {
            return Stream.of(address.split("[?&#]"))
                    .filter(pair -> pair.startsWith(name + "="))
                    .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), StandardCharsets.UTF_8))
                    .toList();
        } catch (IllegalArgumentException brokenEscape) {
            return List.of();
        }
    }

    private static List<String> texts(JsonNode found) {
        List<String> texts = new ArrayList<>();
        Iterable<JsonNode> items = found.isArray() || found.isMissingNode() || found.isNull() ? found : List.of(found);
        items.forEach(item -> texts.add(Operand.textOf(item)));
        return texts;
    }

    private static JsonNode list(List<String> texts) {
        ArrayNode list = JsonTemplate.JSON.createArrayNode();
        texts.forEach(each -> list.add(TextNode.valueOf(each)));
        return list;
    }
}
