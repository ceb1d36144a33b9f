package dev.proofload.vaadin.screen;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Tells the words on a screen that will be the same tomorrow, and for another user, from those that will not. */
public final class StableText {
    private static final int LONGEST_PART = 60;
    private static final int MOST_WORDS = 20;
    private static final Pattern PUNCTUATED = Pattern.compile("^([#(\\[\"'“«]*).*?([)\\]\"'”».,:;!?%]*)$");
    private static final Pattern EDGES = Pattern.compile("^[^\\p{L}\\p{N}]+|[^\\p{L}\\p{N}]+$");
    private static final Pattern DIGIT = Pattern.compile("\\p{N}");
    private static final Pattern LETTER = Pattern.compile("\\p{L}");
    private static final Pattern NUMBERED_NAME = Pattern.compile("\\p{L}[\\p{L} ]* #?\\d{1,6}( \\p{L}[\\p{L} ]*)?");

    private final Set<String> varying = new HashSet<>();
    private final Set<String> typedWords = new HashSet<>();
    private final Set<String> typed = new LinkedHashSet<>();
    private final Set<String> calendar = new HashSet<>(Set.of("am", "pm"));
    private final Set<String> data =
            new TreeSet<>(Comparator.comparing(String::length).reversed().thenComparing(text -> text));
    private final List<String> unique;

    /** {@code unique} are typed texts that each user will make its own. */
    public StableText(LocalDate day, Locale language, List<String> unique) {
        this.unique = unique;
        for (Locale locale : List.of(Locale.ENGLISH, language)) {
            for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                varies(day.getMonth().getDisplayName(style, locale));
                varies(day.getDayOfWeek().getDisplayName(style, locale));
                Stream.concat(
                                Stream.of(Month.values()).map(month -> month.getDisplayName(style, locale)),
                                Stream.of(DayOfWeek.values()).map(weekday -> weekday.getDisplayName(style, locale)))
                        .forEach(name -> calendar.add(bare(name).toLowerCase(Locale.ROOT)));
            }
        }
    }

    /** Marks a name, a secret or a number that the app gave out. */
    public void varies(String text) {
        words(text).map(StableText::bare).filter(word -> !word.isEmpty()).forEach(varying::add);
        if (typed.remove(Words.tidy(text))) {
            words(text).map(StableText::bare).forEach(typedWords::remove);
        }
    }

    /** What the user types is the same in every run, digits and all. */
    public void typed(String text) {
        if (hasLetter(text)) {
            typed.add(Words.tidy(text));
            words(text).map(StableText::bare).forEach(typedWords::add);
        }
    }

    /** Marks a cell or option that was not picked by its text, and so may read otherwise in a replay. */
    public void followsData(String text) {
        if (hasLetter(text) && text.length() > 2) {
            data.add(text);
        }
    }

    /** Whether the app gave out this number while it was watched. */
    public boolean wasAnnounced(String number) {
        return varying.contains(bare(number));
    }

    /** Whether the text has no name, secret, day or announced number in it. */
    public boolean isImpersonal(String text) {
        return words(text).map(StableText::bare).noneMatch(varying::contains);
    }

    /** The whole text, with {@code *} for each word that varies and {@code **} for other data. A long one ends early. */
    public String pattern(String text) {
        String rest = text;
        for (String cell : data) {
            if (rest.contains(cell) && !typed.contains(cell)) {
                rest = rest.replaceAll("(?<![\\p{L}\\p{N}])" + Pattern.quote(cell) + "(?![\\p{L}\\p{N}])", "**");
            }
        }
        List<String> words = words(rest).toList();
        List<String> pattern = new ArrayList<>();
        for (int i = 0; i < Math.min(words.size(), MOST_WORDS); i++) {
            String word = words.get(i);
            String previous = i == 0 ? "" : words.get(i - 1);
            boolean inDate = calendar.contains(bare(word).toLowerCase(Locale.ROOT))
                    && words.subList(Math.max(0, i - 1), Math.min(words.size(), i + 3)).stream()
                            .anyMatch(StableText::hasDigit);
            if (isVarying(word) || inDate) {
                pattern.add(PUNCTUATED.matcher(word).replaceFirst("$1*$2"));
            } else if (isVarying(previous) && isCounted(previous, bare(word))) {
                // Another count has the other of singular and plural.
                pattern.add(word.replaceFirst("(?<=\\p{L}{2})(ies|y|es|s)?(\\P{L}*)$", "*$2"));
            } else {
                pattern.add(word);
            }
        }
        return String.join(" ", pattern) + (words.size() > MOST_WORDS ? " **" : "");
    }

    private static boolean isCounted(String number, String word) {
        return number.equals("1")
                ? word.matches("\\p{L}{4,}(?<!ed)")
                : number.matches("\\d+") && word.matches("\\p{L}{3,}s");
    }

    public boolean wasTyped(String text) {
        return typed.contains(text);
    }

    /** A typed text that is a part of this one. */
    Optional<String> typedIn(String text) {
        return typed.stream()
                .filter(part -> part.length() > 2 && text.contains(part) && !text.equals(part))
                .max(Comparator.comparing(String::length));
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
                && words(text).map(StableText::bare).noneMatch(varying::contains);
    }

    /** The longest run of stable words; empty when there is none. */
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

    public static boolean hasLetter(String text) {
        return LETTER.matcher(text).find();
    }

    private static Stream<String> words(String text) {
        return Stream.of(StringUtils.split(text));
    }

    private static String bare(String word) {
        return EDGES.matcher(word).replaceAll("");
    }
}
