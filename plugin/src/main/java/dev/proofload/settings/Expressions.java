package dev.proofload.settings;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** JMeter's {@code ${...}} in a text: how to write one, and how to find one without evaluating it. */
public final class Expressions {
    /** A variable. Group 1 is its name. */
    public static final Pattern VARIABLE = Pattern.compile("\\$\\{([^${}()]+)}");

    /** A variable or call with none inside it. */
    public static final Pattern INNERMOST = Pattern.compile("\\$\\{[^{}]*}");

    /** From the start of the first to the end of the last. */
    public static final Pattern ALL = Pattern.compile("\\$\\{.*}");

    /** How a plan lets a parameter hold variables and functions of its own. See {@link #evaluatedVariable}. */
    public static final Pattern EVALUATION =
            Pattern.compile("\\$\\{__(?:eval\\(\\$\\{(\\w+)}\\)|evalVar\\((\\w+)\\))}");

    /** A read of a parameter. See {@link #parameterName} and {@link #parameterDefault}. */
    public static final Pattern PARAMETER =
            Pattern.compile("\\$\\{__(P|property)\\(([^,()$]+)(?:,((?:(?!\\)}).)*+))?\\)}");

    /** The start of a call of anything but {@code __P}. It may count, read a file or need a user. */
    public static final Pattern OTHER_FUNCTION = callOtherThan("P");

    /** A variable, or the start of a call, that no backslash makes plain text. Group 1 is the name. */
    public static final Pattern USE = Pattern.compile("(?<!\\\\)(?:\\\\\\\\)*+\\$\\{ *([^${}()]+?) *[(}]");

    private static final String START = "${";
    private static final Pattern NAMED = Pattern.compile("\\$\\{([\\w.-]{1,100})([(}])");

    private Expressions() {}

    public static boolean occurIn(String text) {
        return text.contains(START);
    }

    /** The names of the variables in the text, without a prefix such as {@code number:}. */
    public static List<String> variablesIn(String text) {
        return VARIABLE.matcher(text)
                .results()
                .map(use ->
                        use.group(1).substring(use.group(1).indexOf(':') + 1).strip())
                .toList();
    }

    public static boolean callFunction(String text) {
        return text.contains(START + "__");
    }

    /** The text up to its first expression. */
    public static String textBeforeFirst(String text) {
        return StringUtils.substringBefore(text, START);
    }

    public static String variable(String name) {
        return START + name + "}";
    }

    public static String parameter(String name, String byDefault) {
        return START + "__P(" + name + "," + byDefault.replace(",", "\\,") + ")}";
    }

    /** For a name that is made from outside text, and must not be evaluated. */
    public static String defused(String text) {
        return text.replace(START, "");
    }

    /** The text with each expression still readable, as in <code>/notes/{id}</code>, but no longer one. */
    public static String unevaluated(String text) {
        return text.replace(START, "{");
    }

    /** The start of a call. The functions are a regular expression, without their underscores. */
    public static Pattern callOtherThan(String functions) {
        return Pattern.compile("\\$\\{__(?!(?:" + functions + ")\\()");
    }

    /** The first argument of a call, which may hold variables. */
    public static Pattern firstArgumentOf(String functions) {
        return Pattern.compile("(?<=\\$\\{__(?:" + functions + ")\\()(?:\\$\\{[^}]*+}|[^,)])++");
    }

    /** A regular expression for the start of a read of this name, as a variable or as a parameter. */
    public static String readOf(String name) {
        return "\\$\\{(__P\\(|__property\\()?" + Pattern.quote(name) + "\\b";
    }

    public static String evaluatedVariable(MatchResult evaluation) {
        return Objects.requireNonNullElse(evaluation.group(1), evaluation.group(2));
    }

    public static String parameterName(MatchResult parameter) {
        return parameter.group(2).strip();
    }

    public static String parameterDefault(MatchResult parameter) {
        String rest = Objects.toString(parameter.group(3), "");
        // __property takes a variable's name before the default.
        return (parameter.group(1).equals("P") ? rest : rest.replaceFirst("^[^,]*,?", "")).replace("\\,", ",");
    }

    /** The text with each match of one of these patterns replaced, by plain text. */
    public static String replace(Pattern pattern, String text, Function<MatchResult, String> replacement) {
        return pattern.matcher(text).replaceAll(match -> Matcher.quoteReplacement(replacement.apply(match)));
    }

    /**
     * JMeter leaves a variable or function that it does not know in the text, and a server may well accept that. The
     * sentence names the first one, without its arguments, which may be secret.
     */
    public static Optional<String> unfilledIn(String evaluated) {
        Matcher named = NAMED.matcher(evaluated);
        return occurIn(evaluated) && named.find()
                ? Optional.of(variable(named.group(1) + (named.group(2).equals("(") ? "(...)" : ""))
                        + " was not filled in, and was used as written.")
                : Optional.empty();
    }
}
