package dev.proofload.vaadin.browser;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the operations in a script's text, so that its spacing, {@code ?.}, wrappers and the order of its parameters do not
 * matter. It evaluates nothing: every branch counts, and a function's body counts only if it runs at once or soon.
 */
public final class ScriptParser {
    private static final Pattern TOKEN = Pattern.compile(
            "//[^\\n]*|/\\*.*?(?:\\*/|\\z)|'(?:[^'\\\\]|\\\\.)*+'?|\"(?:[^\"\\\\]|\\\\.)*+\"?|`(?:[^`\\\\]|\\\\.)*+`?"
                    + "|-?\\d+(?:\\.\\d+)?|[\\w$]+|=>|\\.\\.\\.|\\?\\.|(?:[-+*/=!<>]|\\|\\||&&|\\?\\?)?=+|\\S",
            Pattern.DOTALL);
    private static final Pattern VALUE =
            Pattern.compile("\\$\\d{1,3}|this|true|false|null|-?\\d.*|['\"].*", Pattern.DOTALL);
    private static final Set<String> KEYWORDS = Set.of(
            "if", "else", "for", "while", "switch", "try", "catch", "async", "await", "new", "typeof", "throw", "void");

    /** The empty name is a plain bracket, as around a function that is called on the spot. */
    private static final Set<String> RUN_THEIR_ARGUMENT =
            Set.of("", "setTimeout", "requestAnimationFrame", "queueMicrotask", "resolve", "then");

    private static final int MOST_VALUES = 20;

    private final List<String> tokens;
    private final List<Operation> found = new ArrayList<>();
    private final Deque<String> openCalls = new ArrayDeque<>();
    private int at;

    private ScriptParser(String text) {
        tokens = TOKEN.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(token -> !token.startsWith("//") && !token.startsWith("/*"))
                .map(token -> token.equals("?.") ? "." : token)
                .toList();
    }

    /** In the order in which they are written. Any text can be read. */
    public static List<Operation> read(String text) {
        ScriptParser parser = new ScriptParser(text);
        while (parser.at < parser.tokens.size()) {
            parser.next();
        }
        return List.copyOf(parser.found);
    }

    private void next() {
        String token = token(at);
        if (token.equals("function") || token.equals("=>")) {
            enterFunction();
        } else if (token.equals("const") || token.equals("let") || token.equals("var")) {
            at += 2;
        } else if (isName(token) && !KEYWORDS.contains(token) && !token.equals("return")) {
            readPath();
        } else {
            if (token.equals("return")) {
                readResult();
            } else if (nesting(token) > 0) {
                openCalls.push(token.equals("(") ? "" : token);
            } else if (nesting(token) < 0) {
                openCalls.poll();
            }
            at++;
        }
    }

    private void enterFunction() {
        if (token(at++).equals("function")) {
            at += isName(token(at)) ? 1 : 0;
            at = endOf(at + 1, "") + 1;
        }
        if (!RUN_THEIR_ARGUMENT.contains(Objects.toString(openCalls.peek(), "none"))) {
            at = token(at).equals("{") ? endOf(at + 1, "") + 1 : endOf(at, ",;");
        }
    }

    private void readResult() {
        int end = at + 1;
        while (end < Math.min(tokens.size(), at + MOST_VALUES) && !"();}".contains(token(end))) {
            end++;
        }
        if (end > at + 1 && !token(end).equals("(")) {
            add(Operation.Type.READ, String.join("", tokens.subList(at + 1, end)), List.of());
        }
    }

    private void readPath() {
        StringBuilder path = new StringBuilder(token(at++));
        while (token(at).equals(".") || token(at).equals("[")) {
            if (token(at).equals("[")) {
                int end = endOf(at + 1, "");
                path.append(token(at + 1).startsWith("$") ? "[" + token(at + 1) + "]" : "[]");
                at = end + 1;
            } else if (isName(token(++at))) {
                path.append('.').append(token(at++));
            }
        }
        if (token(at).equals("(")) {
            openCalls.push(add(Operation.Type.CALL, path.toString(), values(++at, "")));
        } else if (token(at).equals("=") || token(at).equals("+=")) {
            add(
                    token(at).equals("=") ? Operation.Type.ASSIGN : Operation.Type.APPEND,
                    path.toString(),
                    values(++at, ";"));
        }
    }

    private String add(Operation.Type type, String written, List<String> values) {
        String path = StringUtils.removeStart(written, "window.");
        int dot = path.lastIndexOf('.');
        found.add(new Operation(type, path.substring(0, Math.max(0, dot)), path.substring(dot + 1), values));
        return path.substring(dot + 1);
    }

    private List<String> values(int start, String stops) {
        List<String> values = new ArrayList<>();
        int depth = 0;
        for (int i = start; i < tokens.size() && values.size() < MOST_VALUES; i++) {
            String token = token(i);
            depth += nesting(token);
            if (depth < 0 || (depth == 0 && stops.contains(token))) {
                break;
            }
            if (!"{}[],:".contains(token) && !token(i + 1).equals(":")) {
                values.add(VALUE.matcher(token).matches() ? token : Operation.COMPUTED);
            }
        }
        return List.copyOf(values);
    }

    /** Where the bracket around this token closes, or one of the stops stands in it. */
    private int endOf(int start, String stops) {
        int depth = 0;
        for (int i = start; i < tokens.size(); i++) {
            depth += nesting(token(i));
            if (depth < 0 || (depth == 0 && stops.contains(token(i)))) {
                return i;
            }
        }
        return tokens.size();
    }

    private static int nesting(String token) {
        return switch (token) {
            case "(", "[", "{" -> 1;
            case ")", "]", "}" -> -1;
            default -> 0;
        };
    }

    private static boolean isName(String token) {
        return Character.isJavaIdentifierStart(token.charAt(0));
    }

    private String token(int index) {
        return index < tokens.size() ? tokens.get(index) : ";";
    }
}
