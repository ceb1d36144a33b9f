package dev.proofload.net;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.net.IDN;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;

/**
 * A server, as connections are kept by. A WebSocket's URL has the origin of its HTTP counterpart.
 *
 * @param host in lower case, and without the brackets of an IPv6 address
 */
public record Origin(boolean secure, String host, int port) {

    /** Reads the authority itself, because {@link URI} finds no host in a name with an underscore. */
    public static Origin of(URI url) {
        String scheme = Objects.toString(url.getScheme(), "").toLowerCase(Locale.ROOT);
        String authority = Objects.toString(url.getRawAuthority(), "");
        if (authority.indexOf('@') >= 0) {
            throw new BadInputException("the URL holds a user name. Give an Authorization header instead.");
        }
        boolean secure = scheme.equals("https") || scheme.equals("wss");
        int colon = authority.indexOf(':', authority.indexOf(']') + 1);
        String host = colon < 0 ? authority : authority.substring(0, colon);
        String digits = colon < 0 ? "" : authority.substring(colon + 1);
        try {
            int port = digits.isEmpty() ? usualPort(secure) : Integer.parseInt(digits);
            if (host.isEmpty()
                    || port < 1
                    || port > 65_535
                    || !(secure || scheme.equals("http") || scheme.equals("ws"))) {
                throw notAUrl(url);
            }
            return new Origin(secure, host.startsWith("[") ? host.substring(1, host.length() - 1) : ascii(host), port);
        } catch (IllegalArgumentException e) {
            throw notAUrl(url);
        }
    }

    /** A WebSocket's URL as that of its handshake. Any other stays as it is. */
    public static URI asHttp(URI url) {
        return url.getScheme().regionMatches(true, 0, "ws", 0, 2)
                ? URI.create("http" + url.toString().substring(2))
                : url;
    }

    /** The value of a {@code Host} header. */
    public String authority() {
        return port == usualPort(secure) ? bracketed() : toString();
    }

    /** Host and port. */
    @Override
    public String toString() {
        return bracketed() + ":" + port;
    }

    private String bracketed() {
        return host.indexOf(':') < 0 ? host : "[" + host + "]";
    }

    private static String ascii(String host) {
        for (int at = 0; at < host.length(); at++) {
            if (host.charAt(at) > 127) {
                return IDN.toASCII(host).toLowerCase(Locale.ROOT);
            }
        }
        return host.toLowerCase(Locale.ROOT);
    }

    private static int usualPort(boolean secure) {
        return secure ? 443 : 80;
    }

    private static BadInputException notAUrl(URI url) {
        return Parsers.unexpected(url.toString(), "a URL such as http://shop.test:8080/path");
    }
}
