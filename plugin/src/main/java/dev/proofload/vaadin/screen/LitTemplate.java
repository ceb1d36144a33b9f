package dev.proofload.vaadin.screen;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.proofload.vaadin.protocol.Column;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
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

    private final Column.Renderer renderer;
    private final JsonNode row;

    private LitTemplate(Column.Renderer renderer, JsonNode row) {
        this.renderer = renderer;
        this.row = row;
    }

    /** Values are filled in after the HTML is parsed, so that markup in a value stays text. */
    static void render(Column.Renderer renderer, JsonNode row, Node cell) {
        LitTemplate template = new LitTemplate(renderer, row);
        if (renderer.template().contains("<")) {
            String html = EXPRESSION
                    .matcher(renderer.template())
                    .replaceAll(match -> Matcher.quoteReplacement(match.group().replaceAll("[\\s<>\"']", "")));
            template.copyChildren(Jsoup.parseBodyFragment(html).body(), cell);
        } else {
            cell.withText(template.fill(renderer.template()));
        }
    }

    private void copyChildren(Element from, Node to) {
        for (org.jsoup.nodes.Node child : from.childNodes()) {
            if (child instanceof TextNode text) {
                to.withText(fill(text.getWholeText()));
            } else if (child instanceof Element element) {
                Node copy = Node.standIn(element.tagName(), to);
                element.attributes().forEach(attribute -> copy(attribute, copy));
                copyChildren(element, copy);
                to.with(copy);
            }
        }
    }

    private void copy(Attribute attribute, Node to) {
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
