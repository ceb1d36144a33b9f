package dev.proofload.plan.importers;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.CaseUtils;

/** What the names of fields, headers and paths say, however they are spelt. */
public final class NameWords {
    private static final Pattern BETWEEN = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])");
    private static final Pattern ID = Pattern.compile("(id|pk|uuid|guid|key|slug|ref|no|nr|number|code)s?");
    /** Words that hold a thing without saying what it is. */
    private static final Pattern WRAPPER = Pattern.compile(
            "|data|result|item|content|value|payload|body|response|row|entry|node|edge|variable|input|param|object");

    private NameWords() {}

    /** In lower case. */
    public static List<String> of(String name) {
        return BETWEEN.splitAsStream(StringUtils.right(name, 80))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    public static String last(String name) {
        List<String> words = of(name);
        return words.isEmpty() ? "" : words.get(words.size() - 1);
    }

    public static boolean isId(String name) {
        return ID.matcher(last(name)).matches();
    }

    /** The thing that it names: "order" for orderId, order_ids and orders, and nothing for id. */
    public static String noun(String name) {
        return of(name).stream()
                .filter(word -> !ID.matcher(word).matches())
                .reduce((earlier, later) -> later)
                .orElse("")
                .replaceFirst("ies$", "y")
                .replaceFirst("(?<=x|ch|sh|ss)es$|(?<!s)s$", "");
    }

    public static boolean isWrapper(String name) {
        return WRAPPER.matcher(noun(name)).matches();
    }

    /** The last segment of a path that is no id. */
    public static String resource(String path) {
        return Stream.of(StringUtils.split(path, '/'))
                .filter(segment -> segment.matches("\\D+"))
                .reduce((earlier, later) -> later)
                .orElse("");
    }

    /** A variable's name: csrfToken for X-CSRF-Token. */
    static String variable(String name) {
        String words = String.join(" ", of(name)).replaceFirst("^(x |[\\d ]+)", "");
        return words.isEmpty() ? "value" : CaseUtils.toCamelCase(words, false);
    }
}
