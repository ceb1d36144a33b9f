package dev.proofload.net;

import dev.proofload.settings.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;

/** Addresses as a browser treats them, which is more leniently than {@link URI} does. */
public final class Urls {
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[^\\w\\-.~:/?#@!$&'()*+,;=%]|%(?!\\p{XDigit}{2})");

    private static final Pattern IP_ADDRESS =
            Pattern.compile("((25[0-5]|2[0-4]\\d|1?\\d?\\d)(\\.(?!$)|$)){4}|[\\p{XDigit}.]*:[\\p{XDigit}:.]*(%.+)?");

    private Urls() {}

    /** Whether a host is written in digits, so that no name server is asked. */
    public static boolean isIpAddress(String host) {
        return IP_ADDRESS.matcher(host).matches();
    }

    public static URI resolve(URI base, String reference) {
        int authority = reference.indexOf("://[");
        int start = authority < 0 ? 0 : reference.indexOf(']') + 1; // An IPv6 host keeps its brackets.
        String escaped = isEscaped(reference)
                ? reference
                : reference.substring(0, start)
                        + NEEDS_ESCAPE.matcher(reference.substring(start)).replaceAll(match -> encode(match.group()));
        try {
            // Java would join a relative path to the host's name.
            URI from = "".equals(base.getRawPath()) && !escaped.isEmpty() ? base.resolve("/") : base;
            return from.resolve(new URI(escaped.startsWith("?") ? from.getRawPath() + escaped : escaped));
        } catch (URISyntaxException e) {
            throw new BadInputException("'" + reference + "' is not an address: " + e.getReason(), e);
        }
    }

    /** True for most addresses, in far less time than the pattern takes. False proves nothing. */
    private static boolean isEscaped(String reference) {
        for (int at = 0; at < reference.length(); at++) {
            char next = reference.charAt(at);
            boolean fits = next == '%'
                    ? at + 2 < reference.length()
                            && HexFormat.isHexDigit(reference.charAt(at + 1))
                            && HexFormat.isHexDigit(reference.charAt(at + 2))
                    : CharUtils.isAsciiAlphanumeric(next) || "-./?&=_:".indexOf(next) >= 0;
            if (!fits) {
                return false;
            }
        }
        return true;
    }

    public static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    public static boolean isHttp(URI url) {
        return url.getHost() != null && ("http".equals(url.getScheme()) || "https".equals(url.getScheme()));
    }

    public static boolean sameOrigin(URI one, URI other) {
        try {
            return Origin.of(one).equals(Origin.of(other));
        } catch (BadInputException notAServer) {
            return false;
        }
    }
}
