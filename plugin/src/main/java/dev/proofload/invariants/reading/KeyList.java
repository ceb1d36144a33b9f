package dev.proofload.invariants.reading;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Parsers;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the keys of an invariant: names and ranges, such as {@code bolts, 1..100, shelf-01..shelf-20}. */
public final class KeyList {
    private static final int MOST = 100_000;
    private static final Pattern RANGE = Pattern.compile("(.*?)(\\d{1,18}) *\\.\\. *(?:\\1)?(\\d{1,18})");

    private KeyList() {}

    /** In the order given, each once. Throws {@link BadInputException}. */
    public static Set<String> parse(String text) {
        Set<String> keys = new LinkedHashSet<>();
        for (String item : Parsers.list(Parsers.required("a key, or a range such as 1..100"))
                .apply(text)) {
            Matcher range = RANGE.matcher(item);
            if (range.matches()) {
                addRange(range, keys);
            } else if (item.contains("..") || Expressions.occurIn(item)) {
                throw Parsers.unexpected(item, "a key, or a range such as 1..100");
            } else {
                keys.add(item);
            }
            if (keys.size() > MOST) {
                throw Parsers.unexpected(text, "at most 100,000 keys");
            }
        }
        return Collections.unmodifiableSet(keys);
    }

    private static void addRange(Matcher range, Set<String> keys) {
        long from = Long.parseLong(range.group(2));
        long to = Long.parseLong(range.group(3));
        if (to < from) {
            throw Parsers.unexpected(range.group(), "a range that counts upwards");
        }
        for (long number = from; number <= to && keys.size() <= MOST; number++) {
            keys.add(range.group(1)
                    + StringUtils.leftPad(Long.toString(number), range.group(2).length(), '0'));
        }
    }
}
