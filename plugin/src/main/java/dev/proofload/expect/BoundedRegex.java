package dev.proofload.expect;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.template.TextTemplate;
import dev.proofload.settings.template.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;

/**
 * A Java regular expression that gives up after a number of steps. Steps are counted, not time, so that a busy machine
 * gives the same result. A variable's value matches only itself. Immutable.
 */
final class BoundedRegex {
    private static final long STEPS = 20_000_000;
    private static final long STEPS_A_CHARACTER = 50;
    private static final Variables NONE = Variables.of(Map.of());

    private final TextTemplate text;
    private final Pattern example;

    BoundedRegex(TextTemplate text) {
        this.text = text;
        example = compile(placeholder -> "0");
    }

    boolean isIn(String input) {
        return isIn(input, NONE);
    }

    boolean isIn(String input, Variables variables) {
        return !find(input, 1, variables).isEmpty();
    }

    /** For each match its first group, or all of it when there is no group. */
    List<String> find(String input, int most, Variables variables) {
        Matcher matcher = (text.isConstant() ? example : compile(variables)).matcher(new CountedText(input));
        List<String> found = new ArrayList<>(1);
        try {
            while (found.size() < most && matcher.find()) {
                found.add(Objects.toString(matcher.group(Math.min(1, matcher.groupCount())), ""));
            }
        } catch (StackOverflowError e) {
            throw tooCostly(input);
        }
        return found;
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private Pattern compile(Variables variables) {
        try {
            return Pattern.compile(text.fill(variables, BoundedRegex::literal));
        } catch (PatternSyntaxException e) {
            throw new BadInputException(text + " is not a regular expression: " + e.getDescription() + ".", e);
        }
    }

    private static String literal(String value) {
        return value.codePoints()
                .mapToObj(next -> "\\x{" + Integer.toHexString(next) + "}")
                .collect(Collectors.joining("", "(?:", ")"));
    }

    private BadInputException tooCostly(String input) {
        return new BadInputException("the regular expression " + text + " was given up on a text of " + input.length()
                + " characters. Leave out a leading .*, and do not repeat a group that repeats or has alternatives.");
    }

    private final class CountedText implements CharSequence {
        private final String input;
        private long stepsLeft;

        CountedText(String input) {
            this.input = input;
            stepsLeft = STEPS + STEPS_A_CHARACTER * input.length();
        }

        @Override
        public char charAt(int index) {
            if (--stepsLeft < 0) {
                throw tooCostly(input);
            }
            return input.charAt(index);
        }

        @Override
        public int length() {
            return input.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return input.substring(start, end);
        }

        @Override
        public String toString() {
            return input;
        }
    }
}
