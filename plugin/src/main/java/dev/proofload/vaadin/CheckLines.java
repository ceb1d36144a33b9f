package dev.proofload.vaadin;

import dev.proofload.settings.BadInputException;
import dev.proofload.vaadin.Action.Need;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Checks as text, one a line: {@code expect: dialog "Order"}, {@code expect-text: Saved}, or with both a locator and a
 * value, {@code expect-value: field "Name" | Ada}.
 */
public final class CheckLines {
    private CheckLines() {}

    /** A bar inside quotes or inside {@code ${...}} is text. */
    public static List<Step> parse(String text) {
        return text.lines()
                .filter(line -> !line.isBlank())
                .map(CheckLines::parseLine)
                .toList();
    }

    /** A line break in a check becomes a space, which no check tells from it. */
    public static String write(List<Step> checks) {
        return checks.stream()
                .map(check -> line(check).replaceAll("\\R", " ").strip())
                .collect(Collectors.joining("\n"));
    }

    private static Step parseLine(String line) {
        String id = StringUtils.substringBefore(line, ":");
        if (id.strip().contains(" ")) {
            throw new BadInputException("Cannot read the check '" + StringUtils.abbreviate(line.strip(), 200)
                    + "'. Write a colon after its name, as in expect-text: Saved.");
        }
        Action action = Action.parse(id);
        if (!action.isPassive()) {
            throw new BadInputException(action.id() + " is an action, not a check. Give it a step of its own.");
        }
        String rest = StringUtils.substringAfter(line, ":").strip();
        int bar = takesBoth(action) ? barIn(rest) : -1;
        if (bar >= 0) {
            return new Step(
                    action,
                    rest.substring(0, bar).strip(),
                    rest.substring(bar + 1).strip());
        }
        return action.target() == Need.REQUIRED ? new Step(action, rest, "") : new Step(action, "", rest);
    }

    private static String line(Step check) {
        Action action = check.action();
        boolean onePart = action.target() == Need.REQUIRED
                ? check.value().isBlank()
                : check.target().isBlank() && (!takesBoth(action) || barIn(check.value()) < 0);
        return action.id() + ": "
                + (onePart ? check.target() + check.value() : (check.target() + " | " + check.value()).strip());
    }

    private static boolean takesBoth(Action action) {
        return action.target() != Need.NONE && action.value() != Need.NONE;
    }

    private static int barIn(String text) {
        boolean quoted = false;
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (text.startsWith("${", at)) {
                depth++;
            } else if (depth > 0) {
                depth -= next == '}' ? 1 : 0;
            } else if (next == '"') {
                quoted = !quoted;
            } else if (next == '|' && !quoted) {
                return at;
            }
        }
        return -1;
    }
}
