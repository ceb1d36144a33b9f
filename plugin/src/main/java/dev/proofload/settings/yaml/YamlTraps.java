package dev.proofload.settings.yaml;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The mistakes that YAML invites, told from the line at which its parser gave up. Lines and columns count from 0. */
final class YamlTraps {
    private static final List<Map.Entry<Pattern, String>> HINTS = List.of(
            Map.entry(Pattern.compile("^[ -]*\\t"), "The line is indented with a tab, and YAML takes only spaces."),
            Map.entry(
                    Pattern.compile("(?<!\\$)[{\\[]([^\"']*+(\"[^\"]*+\"|'[^']*+'))*+[^\"']*\\$\\{"),
                    "Inside braces or brackets a variable needs quotes, as in {title: \"${title}\"}."),
            Map.entry(
                    Pattern.compile("(^\\s*-|:) +([>|*&!%@`]\\S* +\\S|[%@`*])"),
                    "A value that starts with one of > | * & ! % @ ` needs quotes, as in \"> 3\"."),
            Map.entry(
                    Pattern.compile("\"[^\"]*\\\\[^\"\\\\nt]"),
                    "Inside double quotes a backslash starts an escape. Use single quotes."),
            Map.entry(
                    Pattern.compile(": +[^\"'{\\[ ].*:( |$)"), "A value that holds a colon and a space needs quotes."),
            Map.entry(
                    Pattern.compile("(^\\s*-|:) +\"[^\"]*\" *[^\\s#:]"),
                    "A value that starts with a quote must end there. Put single quotes around all of it."));
    /** A hint's pattern looks no further, so that a very long line costs nothing. */
    private static final int LONGEST_LINE = 500;

    private static final Pattern COMMENT_FOR_VALUE = Pattern.compile(" +#[^\\s#]");
    private static final Pattern NUMBER_SIGN = Pattern.compile(" +#\\d");

    private final List<String> lines;

    YamlTraps(String text) {
        lines = text.lines().toList();
    }

    /** A sentence to end a message with, or nothing. The construct that failed may have started on an earlier line. */
    String hint(int line, int startLine) {
        return Stream.of(line, startLine)
                .map(number -> StringUtils.left(line(number), LONGEST_LINE))
                .flatMap(text -> HINTS.stream()
                        .filter(hint -> hint.getKey().matcher(text).find()))
                .findFirst()
                .map(hint -> " " + hint.getValue())
                .orElse(" Check the indentation and the quotes of this line and of the one above.");
    }

    /** {@code click: #save} and {@code text: Order #5} are valid YAML, and mean less than they say. */
    boolean isCutByComment(int line, int endColumn, boolean empty) {
        String text = line(line);
        if (text.length() > LONGEST_LINE || endColumn >= text.codePointCount(0, text.length())) {
            return false;
        }
        return (empty ? COMMENT_FOR_VALUE : NUMBER_SIGN)
                .matcher(text.substring(text.offsetByCodePoints(0, endColumn)))
                .lookingAt();
    }

    private String line(int number) {
        return number < lines.size() ? lines.get(number) : "";
    }
}
