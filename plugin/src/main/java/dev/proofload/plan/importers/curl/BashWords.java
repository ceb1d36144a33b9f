package dev.proofload.plan.importers.curl;

import com.google.common.base.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The quoting of bash and its kin. */
final class BashWords extends ShellWords {
    private static final Pattern CONTINUATION = Pattern.compile("\\\\[ \\t]*+\\n++");
    private static final Pattern EXPANSION = Pattern.compile("\\$[A-Za-z_]\\w*+|\\$[{]\\w++}|\\$\\(|`");
    private static final Pattern ESCAPED_IN_QUOTES = Pattern.compile("\\\\([$`\"\\\\])|\\\\\\n");
    private static final Pattern BYTES = Pattern.compile("(?:\\\\x\\p{XDigit}{1,2}+|\\\\[0-7]{1,3}+)++");
    private static final Pattern UNICODE = Pattern.compile("\\\\u(\\p{XDigit}{1,4})|\\\\U(000\\p{XDigit}{5})");
    private static final String ESCAPES = "abeEfnrtv\\'\"?";
    private static final String ESCAPED = "\007\b\033\033\f\n\r\t\013\\'\"?";

    BashWords(String text) {
        super(text);
    }

    /** An ampersand inside an address that lacks its quotes is surely meant as a part of it. */
    @Override
    boolean endsCommand(char next) {
        return next == ';'
                || next == '|'
                || (next == '&'
                        && !(at + 1 < text.length()
                                && Character.isLetter(text.charAt(at + 1))
                                && !text.startsWith("curl", at + 1)));
    }

    @Override
    void readPiece() {
        if (skip(CONTINUATION).isPresent()) {
            return;
        }
        StringBuilder word = word();
        if (skip("$'")) {
            while (!skip("'")) {
                readEscaped(word);
            }
        } else if (skip("'")) {
            while (!skip("'")) {
                word.append(quoted());
            }
        } else if (skip("\"")) {
            while (!skip("\"")) {
                skip(ESCAPED_IN_QUOTES)
                        .ifPresentOrElse(escape -> word.append(Objects.toString(escape.group(1), "")), this::readPlain);
            }
        } else if (skip("\\")) {
            word.append(at < text.length() ? String.valueOf(quoted()) : "");
        } else {
            readPlain();
        }
    }

    private void readPlain() {
        skip(EXPANSION).ifPresentOrElse(found -> notExpanded(found.group()), () -> word().append(quoted()));
    }

    private void readEscaped(StringBuilder word) {
        if (!text.startsWith("\\", at)) {
            word.append(quoted());
            return;
        }
        Optional<String> coded = skip(BYTES)
                .map(bytes -> decoded(bytes.group()))
                .or(() -> skip(UNICODE)
                        .map(code ->
                                Character.toString(Integer.parseInt(code.group().substring(2), 16))));
        if (coded.isPresent()) {
            word.append(coded.get());
            return;
        }
        at++;
        char letter = quoted();
        int known = ESCAPES.indexOf(letter);
        word.append(known < 0 ? "\\" + letter : String.valueOf(ESCAPED.charAt(known)));
    }

    /** To bash these are bytes, but Firefox writes each character up to U+00FF as one. */
    private static String decoded(String escapes) {
        String[] codes = StringUtils.split(escapes, '\\');
        byte[] bytes = new byte[codes.length];
        for (int index = 0; index < codes.length; index++) {
            String code = codes[index];
            bytes[index] =
                    (byte) (code.startsWith("x") ? Integer.parseInt(code.substring(1), 16) : Integer.parseInt(code, 8));
        }
        return new String(bytes, Utf8.isWellFormed(bytes) ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
    }
}
