package dev.proofload.importing;

import dev.proofload.settings.Parsers;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the time stamps that JMeter writes, and that spreadsheets make of them. Not safe for several threads. */
final class Timestamps {
    private static final Pattern DATE_TIME = Pattern.compile("(?:(\\d{1,4})[-/.](\\d\\d?)[-/.](\\d{1,4})[ T,_]+)?"
            + "(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,:](\\d{1,9}))?)?\\h?(?i:([AP])M)?\\h?(Z|[+-]\\d\\d(?::?\\d\\d)?)?");
    private static final Pattern SCIENTIFIC = Pattern.compile("\\d[.,](\\d+)[eE]\\+?12");
    private static final Pattern EPOCH_SECONDS = Pattern.compile("\\d{10}([.,]\\d+)?");
    private static final int DIGITS_OF_A_MILLISECOND = 12;

    private final @Nullable SimpleDateFormat given;
    private boolean dayFirst;

    /** {@code pattern} is JMeter's {@code timestamp_format}, or empty to tell the form by looking. */
    Timestamps(String pattern) {
        try {
            given = pattern.isEmpty() || pattern.equals("ms") ? null : new SimpleDateFormat(pattern, Locale.ENGLISH);
        } catch (IllegalArgumentException e) {
            throw Parsers.unexpected(pattern, "a pattern such as yyyyMMdd-HHmmss.SSS")
                    .at("--timestamp-format");
        }
    }

    boolean isEpochMillis(long number) {
        return given == null && number >= 1_000_000_000_000L;
    }

    /** Epoch milliseconds, or {@link Sample#UNKNOWN} when a spreadsheet has rounded them away. */
    @SuppressWarnings("JavaUtilDate") // JMeter's patterns are those of SimpleDateFormat.
    long parse(String text) {
        if (given != null) {
            Date date = given.parse(text, new ParsePosition(0));
            if (date == null) {
                throw new NumberFormatException(text);
            }
            return date.getTime();
        }

        Matcher scientific = SCIENTIFIC.matcher(text);
        if (scientific.matches()) {
            return scientific.group(1).length() < DIGITS_OF_A_MILLISECOND - 3
                    ? Sample.UNKNOWN
                    : new BigDecimal(text.replace(',', '.')).longValue();
        }
        if (EPOCH_SECONDS.matcher(text).matches()) {
            return new BigDecimal(text.replace(',', '.')).movePointRight(3).longValue();
        }
        Matcher parts = DATE_TIME.matcher(text);
        try {
            return parts.matches() ? dateTime(parts) : Cells.whole(text);
        } catch (DateTimeException e) {
            throw new NumberFormatException(text);
        }
    }

    private long dateTime(Matcher parts) {
        int hour = Integer.parseInt(parts.group(4));
        if (parts.group(8) != null) {
            hour = hour % 12 + (parts.group(8).equalsIgnoreCase("P") ? 12 : 0);
        }
        LocalTime time = LocalTime.of(
                hour,
                Integer.parseInt(parts.group(5)),
                Integer.parseInt(Objects.toString(parts.group(6), "0")),
                Integer.parseInt(StringUtils.rightPad(Objects.toString(parts.group(7), ""), 9, '0')));
        ZoneId zone = parts.group(9) == null ? ZoneId.systemDefault() : ZoneOffset.of(parts.group(9));
        return date(parts).atTime(time).atZone(zone).toInstant().toEpochMilli();
    }

    /** With slashes the month is first, as in JMeter's own format, until a date shows that it cannot be. */
    private LocalDate date(Matcher parts) {
        if (parts.group(1) == null) {
            return LocalDate.ofEpochDay(1);
        }
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(2));
        int last = Integer.parseInt(parts.group(3));
        if (parts.group(1).length() == 4) {
            return LocalDate.of(first, second, last);
        }
        dayFirst |= first > 12 || parts.group().charAt(parts.end(1)) != '/';
        return LocalDate.of(last < 100 ? 2000 + last : last, dayFirst ? second : first, dayFirst ? first : second);
    }
}
