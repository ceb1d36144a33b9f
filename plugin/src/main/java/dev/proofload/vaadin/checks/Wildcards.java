package dev.proofload.vaadin.checks;

import dev.proofload.vaadin.screen.Words;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whole texts in which {@code *} stands for one word or number, or a part of one, and {@code **} for any text. */
public final class Wildcards {
    /** Some languages group a number's digits with spaces. */
    private static final String WORD = "[^ ]*(?: \\d[^ ]*){0,4}";

    private Wildcards() {}

    /** Ignores letter case. The texts to test must have their white space normalised. */
    public static Predicate<String> whole(String pattern) {
        String tidy = Words.tidy(pattern);
        if (!tidy.contains("*")) {
            return tidy::equalsIgnoreCase;
        }
        String regex = Stream.of(tidy.split("\\*{2,}", -1))
                .map(piece ->
                        Stream.of(piece.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(WORD)))
                .collect(Collectors.joining(".*"));
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                .asMatchPredicate();
    }
}
