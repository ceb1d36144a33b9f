package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.proofload.vaadin.protocol.Column;
import dev.proofload.vaadin.protocol.Memo;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/**
 * Draws a Lit renderer's cell. With no script engine, it fills in {@code item.a.b} and binds a click to a function by
 * name; any other expression shows nothing.
 */
final class LitTemplate {
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{([^{}]*)}");
    private static final Pattern ITEM = Pattern.compile("\\s*(?:model\\.)?item\\.([\\w.]+)\\s*");
    private static final Pattern FUNCTION = Pattern.compile("\\$\\{\\s*(\\w+)\\s*}");

    private static final Memo<List<Part>> PARSED = new Memo<>(LitTemplate::parse);

    /** An element of a template, or with no tag a text. */
    private record Part(String tag, String text, List<Map.Entry<String, String>> attributes, List<Part> children) {}

    private final Column.Renderer renderer;
    private final JsonNode row;

    private LitTemplate(Column.Renderer renderer, JsonNode row) {
        this.renderer = renderer;
        this.row = row;
    }

    /** Values are filled in after the HTML is parsed, so that markup in a value stays text. */
    static void render(Column.Renderer renderer, JsonNode row, Node cell) {
        new LitTemplate(renderer, row).draw(PARSED.of(renderer.template()), cell);
    }

    private static List<Part> parse(String template) {
        if (!template.contains("<")) {
            return List.of(new Part("", template, List.of(), List.of()));
        }
        String html = EXPRESSION
                .matcher(template)
                .replaceAll(match -> Matcher.quoteReplacement(match.group().replaceAll("[\\s<>\"']", "")));
        return childrenOf(Jsoup.parseBodyFragment(html).body());
    }

    private static List<Part> childrenOf(Element parent) {
        List<Part> parts = new ArrayList<>();
        for (org.jsoup.nodes.Node child : parent.childNodes()) {
            if (child instanceof TextNode text) {
                parts.add(new Part("", text.getWholeText(), List.of(), List.of()));
            } else if (child instanceof Element element) {
                List<Map.Entry<String, String>> attributes = element.attributes().asList().stream()
                        .map(attribute -> Map.entry(attribute.getKey(), attribute.getValue()))
                        .toList();
                parts.add(new Part(element.tagName(), "", attributes, childrenOf(element)));
            }
        }
        return parts;
    }

    private void draw(List<Part> parts, Node to) {
        for (Part part : parts) {
            if (part.tag().isEmpty()) {
                to.withText(fill(part.text()));
            } else {
                Node copy = Node.standIn(part.tag(), to);
                part.attributes().forEach(attribute -> copy(attribute, copy));
                draw(part.children(), copy);
                to.with(copy);
            }
        }
    }

    private void copy(Map.Entry<String, String> attribute, Node to) {
        String name = attribute.getKey();
        Matcher function = FUNCTION.matcher(attribute.getValue());
        if (name.equals("@click") && function.matches()) {
            ArrayNode arguments = Replies.array().add(function.group(1)).add(row.path("key"));
            arguments.addArray();
            to.withClick(ui -> ui.answer(renderer.channel(), arguments));
        } else if (!name.startsWith("?") && !name.startsWith(".")) {
            to.withAttribute(name, fill(attribute.getValue()));
        } else {
            String value = fill(attribute.getValue());
            if (!value.isEmpty() && !value.equals("false")) {
                to.withAttribute(name.substring(1), value);
            }
        }
    }

    private String fill(String text) {
        return EXPRESSION.matcher(text).replaceAll(match -> Matcher.quoteReplacement(evaluate(match.group(1))));
    }

    private String evaluate(String expression) {
        Matcher item = ITEM.matcher(expression);
        return item.matches()
                ? row.at("/" + renderer.prefix() + item.group(1).replace('.', '/'))
                        .asText("")
                : "";
    }
}
