package dev.proofload.vaadin.checks;

import java.math.BigDecimal;
import java.text.Collator;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Whether a column's texts are in order. Only the server knows its collation and formats, so any usual reading will do:
 * of dates if all are dates, of numbers if all are numbers, and otherwise of text. Empty cells may stand anywhere.
 */
public final class SortOrder {
    private static final Pattern NUMBER = Pattern.compile("[-−]?[^\\d−-]{0,4}[-−]?\\d[\\d.,' \u202f]*\\D{0,4}");
    private static final Pattern DATE =
            Pattern.compile("\\d{1,2}([./-]\\d{1,2}[./-](\\d\\d|\\d{4})|\\W+\\d{1,2}\\W+\\d{4})(\\W.*)?");
    private static final Pattern WORD = Pattern.compile("\\p{Alpha}{3,9}");
    private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");
    private static final Pattern TWELVE_HOURS = Pattern.compile("(?i)(\\d{1,2})((?::\\d\\d)+)\\W?([AP])M");

    private SortOrder() {}

    /** The first two neighbours that are out of order, under the reading that holds longest. */
    public static Optional<List<String>> firstBreak(List<String> cells, boolean descending) {
        List<String> texts = cells.stream().filter(text -> !text.isEmpty()).toList();
        int longest = 1;
        for (Comparator<String> reading : readings(texts)) {
            Comparator<String> order = descending ? reading.reversed() : reading;
            int at = 1;
            while (at < texts.size() && order.compare(texts.get(at - 1), texts.get(at)) <= 0) {
                at++;
            }
            longest = Math.max(longest, at);
        }
        return longest >= texts.size() ? Optional.empty() : Optional.of(texts.subList(longest - 1, longest + 1));
    }

    private static List<Comparator<String>> readings(List<String> texts) {
        if (texts.stream().allMatch(text -> DATE.matcher(inNumbers(text)).matches())) {
            return List.of(byDate(0), byDate(1));
        }
        List<Comparator<String>> readings = new ArrayList<>();
        for (char point : new char[] {'.', ','}) {
            if (texts.stream().allMatch(text -> isNumber(text, point))) {
                readings.add(Comparator.comparing(text -> number(text, point)));
            }
        }
        boolean sameUnit = texts.stream()
                        .map(text -> text.replaceAll("\\P{L}", ""))
                        .distinct()
                        .count()
                == 1;
        if (readings.isEmpty() || !sameUnit) {
            Collator collator = Collator.getInstance(Locale.ROOT);
            readings.add(Comparator.naturalOrder());
            readings.add(String.CASE_INSENSITIVE_ORDER);
            readings.add(collator::compare);
            readings.add(Comparator.comparing(text -> text.replaceAll("[^\\p{L}\\p{N}]", ""), collator));
            readings.add(Comparator.comparing(SortOrder::padded, String.CASE_INSENSITIVE_ORDER));
        }
        return readings;
    }

    /** The other mark can only group thousands. */
    private static boolean isNumber(String text, char point) {
        return NUMBER.matcher(text).matches()
                && StringUtils.countMatches(text, point) < 2
                && !text.matches(".*\\d" + (point == '.' ? "," : "\\.") + "\\d{1,2}(\\D.*)?");
    }

    private static BigDecimal number(String text, char point) {
        String digits = text.replaceAll("^\\D+|\\D+$|[^\\d" + point + "]", "").replace(point, '.');
        BigDecimal size = new BigDecimal(digits);
        return StringUtils.containsAny(text, "-−(") ? size.negate() : size;
    }

    /** The year is the third number, and the month the first or the second. */
    private static Comparator<String> byDate(int month) {
        return Comparator.comparing(
                text -> {
                    long[] numbers = DIGITS.matcher(inNumbers(text))
                            .results()
                            .map(MatchResult::group)
                            .mapToLong(NumberUtils::toLong)
                            .toArray();
                    System.arraycopy(new long[] {numbers[2], numbers[month], numbers[1 - month]}, 0, numbers, 0, 3);
                    return numbers;
                },
                Arrays::compare);
    }

    /** With the month's English name as its number, and a 24-hour clock. */
    private static String inNumbers(String text) {
        String dated = WORD.matcher(text)
                .replaceAll(word -> Stream.of(Month.values())
                        .filter(month -> StringUtils.startsWithIgnoreCase(month.name(), word.group()))
                        .map(month -> Integer.toString(month.getValue()))
                        .findFirst()
                        .orElse("$0"));
        return TWELVE_HOURS
                .matcher(dated)
                .replaceAll(time ->
                        (Integer.parseInt(time.group(1)) % 12 + (time.group(3).equalsIgnoreCase("P") ? 12 : 0)) + "$2");
    }

    /** So that "Room 9" comes before "Room 10". */
    private static String padded(String text) {
        return DIGITS.matcher(inNumbers(text)).replaceAll(digits -> StringUtils.leftPad(digits.group(), 18, '0'));
    }
}
