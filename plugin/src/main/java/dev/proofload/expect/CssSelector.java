package dev.proofload.expect;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Evaluator;
import org.jsoup.select.QueryParser;
import org.jsoup.select.Selector;

/**
 * A CSS selector, and after an {@code @} the attribute to read. jsoup's selectors cannot quote every text, so a part that
 * holds a variable is tested here, and jsoup is asked for a temporary attribute on the elements that passed. Immutable.
 */
final class CssSelector {
    private static final String FLAG = "proofload-part-";
    private static final String MARKED = TextTemplate.MARKED.replace("(", "(?:");
    private static final Pattern ATTRIBUTE = Pattern.compile("(.*\\S) +@([\\w:.-]+)");
    private static final Pattern PART =
            Pattern.compile("\\[([\\w:-]+) *([\\^$*]?=) *(?:\"([^\"]*)\"|'([^']*)'|([^\\]]*))]"
                    + "|(:contains|:containsOwn)\\(([^()]*)\\)|([#.])((?:[\\w-]|" + MARKED + ")+)");
    private static final Pattern REGEX = Pattern.compile(":matches\\w*\\(|~=(?! *[\"']?[\\w-]+[\"']? *])");

    private record Part(BiPredicate<Element, String> test, TextTemplate value) {}

    private final TextTemplate text;
    private final String attribute;
    private final List<Part> parts = new ArrayList<>(0);
    private final Evaluator evaluator;

    CssSelector(TextTemplate text) {
        this.text = text;
        Matcher withAttribute = ATTRIBUTE.matcher(text.marked());
        attribute = withAttribute.matches() ? withAttribute.group(2) : "";
        String selector = PART.matcher(attribute.isEmpty() ? text.marked() : withAttribute.group(1))
                .replaceAll(part -> Matcher.quoteReplacement(withoutVariables(part)));
        if (!text.part(selector).isConstant()) {
            throw new BadInputException(
                    text + " has a variable outside an id, a class, an attribute's value or :contains().");
        }
        if (REGEX.matcher(selector).find()) {
            throw new BadInputException(
                    text + " holds a regular expression. Give \"matches\" as the condition instead.");
        }
        try {
            evaluator = QueryParser.parse(selector);
        } catch (Selector.SelectorParseException | IllegalArgumentException e) {
            throw Parsers.unexpected(text.toString(), "a CSS selector such as input[name=token] @value");
        }
    }

    /** Each element's attribute or, with none named, its text. An input's text is its value. */
    List<String> select(Document page, Variables variables) {
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            String value = part.value().fill(variables);
            for (Element element : page.getAllElements()) {
                element.attr(FLAG + index, part.test().test(element, value));
            }
        }
        return page.select(evaluator).stream()
                .filter(element -> attribute.isEmpty() || element.hasAttr(attribute))
                .map(element -> !attribute.isEmpty() ? element.attr(attribute) : textOf(element))
                .toList();
    }

    /** What says whether the value is a secret, as the name does in {@code input[name=csrf] @value}. */
    String name() {
        return attribute.matches("value|content")
                ? StringUtils.substringBeforeLast(text.toString(), "@")
                : text.toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static String textOf(Element element) {
        if (element.normalName().equals("input")) {
            return element.val();
        }
        return element.normalName().equals("script") ? element.data() : element.text();
    }

    private String withoutVariables(MatchResult part) {
        if (text.part(part.group()).isConstant()) {
            return part.group();
        }
        String name = part.group(1);
        BiPredicate<Element, String> test = switch (StringUtils.firstNonEmpty(
                part.group(2), part.group(6), part.group(8))) {
            case "=" ->
                (element, value) -> element.hasAttr(name) && element.attr(name).equals(value);
            case "^=" ->
                (element, value) -> element.hasAttr(name) && element.attr(name).startsWith(value);
            case "$=" ->
                (element, value) -> element.hasAttr(name) && element.attr(name).endsWith(value);
            case "*=" ->
                (element, value) -> element.hasAttr(name) && element.attr(name).contains(value);
            case ":contains" -> (element, value) -> element.is(new Evaluator.ContainsText(value));
            case ":containsOwn" -> (element, value) -> element.is(new Evaluator.ContainsOwnText(value));
            case "#" ->
                (element, value) -> element.hasAttr("id") && element.id().equals(value);
            default -> Element::hasClass;
        };
        parts.add(new Part(
                test,
                text.part(StringUtils.firstNonEmpty(
                        part.group(3), part.group(4), part.group(5), part.group(7), part.group(9)))));
        return "[" + FLAG + (parts.size() - 1) + "]";
    }
}
