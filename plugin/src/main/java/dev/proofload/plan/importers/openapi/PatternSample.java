package dev.proofload.plan.importers.openapi;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Makes a text for a regular expression. It ignores lookarounds and back references, so the result must be checked. */
final class PatternSample {
    private static final int LONGEST = 2000;
    private static final Pattern ATOM =
            Pattern.compile("(?s)\\[(?:\\\\.|[^\\]\\\\])*+]|\\\\(?:[pP]\\{[^}]*}|u\\p{XDigit}{4}|x\\p{XDigit}{2}|.)|.");
    private static final Pattern GROUP = Pattern.compile("\\((\\?(?:<?[=!]|<\\w+>|[a-z]*:?))?");
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([?*+])|\\{(\\d{1,9})(,(\\d{0,9}))?})[?+]?");
    private static final String CHARACTERS = "aA1"
            + IntStream.concat(IntStream.rangeClosed('!', '~'), IntStream.of(' '))
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining());

    private final String pattern;
    private final int repeats;
    private int at;

    private PatternSample(String pattern, int repeats) {
        this.pattern = pattern;
        this.repeats = repeats;
    }

    /** @param repeats how often to repeat a part, as far as its quantifier allows */
    static String of(String pattern, int repeats) {
        try {
            return new PatternSample(StringUtils.left(pattern, LONGEST), repeats).firstAlternative();
        } catch (PatternSyntaxException e) {
            return "";
        }
    }

    private String firstAlternative() {
        String first = sequence();
        while (pattern.startsWith("|", at)) {
            at++;
            String other = sequence();
            first = first.isEmpty() ? other : first;
        }
        return first;
    }

    private String sequence() {
        StringBuilder text = new StringBuilder();
        while (at < pattern.length() && "|)".indexOf(pattern.charAt(at)) < 0) {
            String part = part();
            text.append(part.repeat(Math.min(count(), LONGEST / Math.max(1, part.length()))));
        }
        return StringUtils.left(text.toString(), LONGEST);
    }

    private String part() {
        Optional<Matcher> group = take(GROUP);
        if (group.isPresent()) {
            String inner = firstAlternative();
            at = Math.min(at + 1, pattern.length());
            return StringUtils.endsWithAny(group.get().group(), "=", "!") ? "" : inner;
        }
        String atom = take(ATOM).orElseThrow().group();
        if (atom.length() == 1 && !"^$.".contains(atom)) {
            return atom;
        }
        return Pattern.compile(atom)
                .matcher(CHARACTERS)
                .results()
                .findFirst()
                .map(found -> found.group())
                .orElse("");
    }

    private int count() {
        return take(QUANTIFIER)
                .map(found -> {
                    if (found.group(1) != null) {
                        return found.group(1).equals("?")
                                ? 0
                                : Math.max(repeats, found.group(1).equals("+") ? 1 : 0);
                    }
                    int least = Integer.parseInt(found.group(2));
                    int most = found.group(3) == null
                            ? least
                            : found.group(4).isEmpty() ? LONGEST : Integer.parseInt(found.group(4));
                    return Math.max(least, Math.min(most, repeats));
                })
                .orElse(1);
    }

    private Optional<Matcher> take(Pattern token) {
        Matcher found = token.matcher(pattern).region(at, pattern.length());
        if (!found.lookingAt()) {
            return Optional.empty();
        }
        at = found.end();
        return Optional.of(found);
    }
}
