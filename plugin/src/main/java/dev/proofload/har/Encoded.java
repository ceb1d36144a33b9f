package dev.proofload.har;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Queries and form bodies. */
public final class Encoded {
    private Encoded() {}

    /** Decoded, in order. Of a repeated name the first value counts. */
    public static Map<String, String> fields(String encoded) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String field : StringUtils.split(encoded, '&')) {
            fields.putIfAbsent(
                    decode(StringUtils.substringBefore(field, "=")), decode(StringUtils.substringAfter(field, "=")));
        }
        return fields;
    }

    /** As a browser, this leaves a percent sign that starts no escape. */
    public static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
    }
}
