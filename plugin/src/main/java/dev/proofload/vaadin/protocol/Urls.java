package dev.proofload.vaadin.protocol;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Pattern;

/** Addresses as a browser treats them, which is more leniently than {@link URI} does. */
public final class Urls {
    private static final Pattern NEEDS_ESCAPE = Pattern.compile("[^\\w\\-.~:/?#@!$&'()*+,;=%]|%(?!\\p{XDigit}{2})");

    private Urls() {}

    public static URI resolve(URI base, String reference) {
        int authority = reference.indexOf("://[");
        int from = authority < 0 ? 0 : reference.indexOf(']') + 1; // An IPv6 host keeps its brackets.
        String escaped = reference.substring(0, from)
                + NEEDS_ESCAPE.matcher(reference.substring(from)).replaceAll(match -> encode(match.group()));
        try {
            return base.resolve(new URI(escaped.startsWith("?") ? base.getRawPath() + escaped : escaped));
        } catch (URISyntaxException e) {
            throw new VaadinFailure(FailureKind.BAD_REPLY, "'" + reference + "' is not an address: " + e.getReason());
        }
    }

    static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
    }

    static boolean isHttp(URI url) {
        return url.getHost() != null && ("http".equals(url.getScheme()) || "https".equals(url.getScheme()));
    }

    static boolean sameOrigin(URI one, URI other) {
        return Objects.equals(one.getScheme(), other.getScheme())
                && Objects.equals(one.getHost(), other.getHost())
                && port(one) == port(other);
    }

    private static int port(URI url) {
        int usual = "https".equals(url.getScheme()) ? 443 : 80;
        return url.getPort() < 0 ? usual : url.getPort();
    }
}
