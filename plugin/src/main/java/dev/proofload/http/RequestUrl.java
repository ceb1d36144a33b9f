package dev.proofload.http;

import dev.proofload.settings.HttpText;
import java.net.URI;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.StringUtils;

/** A request's URL as it is typed: whole, or as what follows a base. */
public final class RequestUrl {
    private static final Pattern SERVER =
            Pattern.compile("https?://[a-zA-Z0-9.-]++(?::(?:[1-9]\\d{0,3}|[1-5]\\d{4}))?/");

    private RequestUrl() {}

    /** Whether it starts with a scheme, and so needs no base. */
    public static boolean isWhole(String typed) {
        int end = typed.indexOf("://");
        return end > 0 && StringUtils.isAlpha(typed.substring(0, end).strip());
    }

    /** Unlike a link in a page, a path that starts with a slash keeps the base's own path. The base may be empty. */
    public static URI of(String base, String typed) {
        String whole = after(base, typed);
        return isPlain(whole)
                ? URI.create(whole)
                : URI.create(HttpText.url(whole).toString());
    }

    /** The text of {@link #of}, neither checked nor escaped. */
    public static String after(String base, String typed) {
        return base.isEmpty() || isWhole(typed) ? typed : join(base, typed.strip());
    }

    /** A WebSocket's URL as that of its handshake. Any other text stays as it is. */
    public static String withoutWebSocketScheme(String typed) {
        String url = typed.strip();
        return StringUtils.startsWithIgnoreCase(url, "ws://") || StringUtils.startsWithIgnoreCase(url, "wss://")
                ? "http" + url.substring(2)
                : typed;
    }

    /** Whether there is nothing to escape or refuse, which is far quicker to see than to find out. */
    private static boolean isPlain(String url) {
        Matcher server = SERVER.matcher(url);
        if (!server.lookingAt()) {
            return false;
        }
        for (int at = server.end(); at < url.length(); at++) {
            char next = url.charAt(at);
            boolean escape = next == '%'
                    && at + 2 < url.length()
                    && HexFormat.isHexDigit(url.charAt(at + 1))
                    && HexFormat.isHexDigit(url.charAt(at + 2));
            if (!escape && !CharUtils.isAsciiAlphanumeric(next) && "/-._~?=&*,:".indexOf(next) < 0) {
                return false;
            }
        }
        return true;
    }

    private static String join(String base, String rest) {
        return rest.isEmpty() || rest.startsWith("?")
                ? base + rest
                : StringUtils.removeEnd(base, "/") + "/" + StringUtils.removeStart(rest, "/");
    }
}
