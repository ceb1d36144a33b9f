package dev.proofload.plan.importers.web;

import dev.proofload.har.Encoded;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * An id in the path of an address, or a value in its query.
 *
 * @param name the segment before it, or its key
 * @param marker text that addresses of the same shape have too
 * @param filter what follows the bar in a {@code keep}
 */
record AddressPart(String name, String value, boolean isSegment, String marker, String filter) {
    private static final Pattern SEGMENT = Pattern.compile("(?:(?<=/)|^)([A-Za-z][\\w-]*+)/(?=([\\w.~-]++)(/|$))");

    /** @param takesSlug whether a last segment such as my-first-post counts as an id */
    static List<AddressPart> of(String address, boolean takesSlug) {
        String local = StringUtils.substringBefore(address, "#").replaceFirst("^(\\w+:)?//[^/?]*", "");
        String path = StringUtils.substringBefore(local, "?");
        List<AddressPart> parts = new ArrayList<>();
        for (Matcher segment = SEGMENT.matcher(path); segment.find(); ) {
            String value = segment.group(2);
            boolean digits = ValueShapes.hasDigit(value) && !value.matches("v\\d");
            if (digits || (takesSlug && value.contains("-") && segment.end(3) == path.length())) {
                String shape = StringUtils.isNumeric(value) ? "\\d+" : digits ? "[^/?#]*\\d[^/?#]*" : "[^/?#]+";
                String marker = (segment.start() == 0 ? "" : "/") + segment.group(1) + "/";
                parts.add(
                        new AddressPart(segment.group(1), value, true, marker, "regex " + marker + "(" + shape + ")"));
            }
        }
        // The fragment holds the tokens of some logins.
        Encoded.fields(StringUtils.substringAfter(address.replaceFirst("#", address.contains("?") ? "&" : "?"), "?"))
                .forEach((name, value) -> {
                    if (name.matches("[\\w.-]+")) {
                        parts.add(new AddressPart(name, value, false, name + "=", "query " + name));
                    }
                });
        return parts;
    }
}
