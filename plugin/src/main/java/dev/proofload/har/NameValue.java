package dev.proofload.har;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A header, or a field of a form or a query. */
public record NameValue(String name, String value) {
    /** The values of the headers of this name, in any letter case. */
    public static List<String> all(List<NameValue> headers, String name) {
        return headers.stream()
                .filter(each -> each.is(name))
                .map(NameValue::value)
                .toList();
    }

    /** Empty when there is none. */
    public static String first(List<NameValue> headers, String name) {
        return all(headers, name).stream().findFirst().orElse("");
    }

    /** The cookies in a {@code Cookie} header. */
    public static List<NameValue> cookies(String header) {
        return Stream.of(StringUtils.split(header, ';'))
                .filter(pair -> pair.contains("="))
                .map(pair -> new NameValue(
                        StringUtils.substringBefore(pair, "=").strip(),
                        StringUtils.substringAfter(pair, "=").strip()))
                .toList();
    }

    public boolean is(String header) {
        return name.equalsIgnoreCase(header);
    }

    public String lowerName() {
        return name.toLowerCase(Locale.ROOT);
    }
}
