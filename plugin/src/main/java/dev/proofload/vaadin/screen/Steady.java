package dev.proofload.vaadin.screen;

import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells the words on a screen that will be the same tomorrow, and for another user, from those that will not. */
public final class Steady {
    private static final int LONGEST_PART = 60;
    private static final Pattern EDGES = Pattern.compile("^[^\\p{L}\\p{N}]+|[^\\p{L}\\p{N}]+$");
    private static final Pattern DIGIT = Pattern.compile("\\p{N}");
    private static final Pattern LETTER = Pattern.compile("\\p{L}");
    private static final Pattern NUMBERED_NAME = Pattern.compile("\\p{L}[\\p{L} ]* #?\\d{1,6}( \\p{L}[\\p{L} ]*)?");

    private final Set<String> varying = new HashSet<>();
    private final Set<String> typedWords = new HashSet<>();
    private final Set<String> typed = new LinkedHashSet<>();
    private final List<String> unique;

    /** {@code unique} are typed texts that each user will make its own. */
    public Steady(LocalDate day, Locale language, List<String> unique) {
        this.unique = unique;
        for (Locale locale : List.of(Locale.ENGLISH, language)) {
            for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                varies(day.getMonth().getDisplayName(style, locale));
                varies(day.getDayOfWeek().getDisplayName(style, locale));
            }
        }
    }

    /** Marks a name, a secret or a number that the app gave out. */
    public void varies(String text) {
        words(text).map(Steady::bare).filter(word -> !word.isEmpty()).forEach(varying::add);
        if (typed.remove(Words.tidy(text))) {
            words(text).map(Steady::bare).forEach(typedWords::remove);
        }
    }

    /** What the user types is the same in every run, digits and all. */
    public void typed(String text) {
        if (hasLetter(text)) {
            typed.add(Words.tidy(text));
            words(text).map(Steady::bare).forEach(typedWords::add);
        }
    }

    public boolean wasTyped(String text) {
        return typed.contains(text);
    }

    public boolean isUnique(String text) {
        return unique.stream().anyMatch(text::contains);
    }

    public boolean is(String text) {
        return hasLetter(text) && words(text).noneMatch(this::isVarying);
    }

    /** Such as "Room 12": a name with a number that the app did not give out while it was watched. */
    public boolean isNumberedName(String text) {
        return NUMBERED_NAME.matcher(text).matches()
                && words(text).map(Steady::bare).noneMatch(varying::contains);
    }

    /** The longest run of steady words; empty when there is none. */
    public String part(String text) {
        String longest = "";
        StringBuilder run = new StringBuilder();
        for (String word : words(text).toList()) {
            if (isVarying(word)) {
                run.setLength(0);
            } else if (run.length() + word.length() <= LONGEST_PART) {
                run.append(run.isEmpty() ? "" : " ").append(word);
                longest = run.length() >= longest.length() && hasLetter(run.toString()) ? run.toString() : longest;
            } else {
                run.append(" ".repeat(LONGEST_PART)); // The run is long enough; no later word may join it.
            }
        }
        return longest;
    }

    public static boolean hasDigit(String text) {
        return DIGIT.matcher(text).find();
    }

    private boolean isVarying(String word) {
        String bare = bare(word);
        return !typedWords.contains(bare)
                && (hasDigit(bare) || varying.contains(bare) || varying.contains(bare.replaceFirst("['’]s$", "")));
    }

    private static boolean hasLetter(String text) {
        return LETTER.matcher(text).find();
    }

    private static Stream<String> words(String text) {
        return Stream.of(StringUtils.split(text));
    }

    private static String bare(String word) {
        return EDGES.matcher(word).replaceAll("");
    }
}
