package dev.proofload.plan.importers.curl;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The quoting of Windows' cmd as browsers write it: a caret for cmd itself, and under that a backslash for the program. */
final class CmdWords extends ShellWords {
    private static final Pattern CONTINUATION = Pattern.compile("\\^[ \\t]*+\\n++");
    private static final Pattern QUOTE = Pattern.compile("\\^?\"");
    /** Firefox also escapes what PowerShell would expand. */
    private static final Pattern ESCAPED = Pattern.compile("\\^?\\\\\\^?([\\\\\"`$])|\"(\")");
    /** Inside plain quotes, only the carets that a browser put there are escapes. */
    private static final Pattern CARET = Pattern.compile("\\^\\n(\\n)|\\^([^\\w\"\\s])");

    CmdWords(String text) {
        super(text);
    }

    @Override
    boolean endsCommand(char next) {
        return next == '&' || next == '|';
    }

    @Override
    void readPiece() {
        if (skip(CONTINUATION).isPresent()) {
            return;
        }
        StringBuilder word = word();
        if (skip(QUOTE).isEmpty()) {
            skip("^");
            word.append(at < text.length() ? String.valueOf(quoted()) : "");
            return;
        }
        boolean underCarets = at > 1 && text.charAt(at - 2) == '^';
        while (true) {
            Optional<MatchResult> escape = skip(ESCAPED).or(() -> skip(CARET));
            if (escape.isPresent()) {
                word.append(Objects.requireNonNullElse(
                        escape.get().group(1), escape.get().group(2)));
            } else if (skip(QUOTE).isPresent()) {
                return;
            } else {
                if (underCarets || text.charAt(at - 1) == '%') {
                    skip("^");
                }
                word.append(quoted());
            }
        }
    }
}
