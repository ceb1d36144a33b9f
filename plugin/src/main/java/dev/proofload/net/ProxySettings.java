package dev.proofload.net;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * An HTTP proxy, with a Basic login unless the user is empty. Equal for equal values.
 *
 * @param nonProxyHosts hosts that are reached directly; each may start or end with {@code *}
 */
public record ProxySettings(Origin proxy, String user, String password, List<String> nonProxyHosts) implements Proxies {

    /** Reads {@code HOST:PORT}, or a URL without a path. */
    public static Origin address(String text) {
        if (text.contains("@")) {
            throw new BadInputException("the proxy's URL holds a user name. Give proxyUser and proxyPassword instead.");
        }
        String expected = "a proxy such as http://proxy.test:3128";
        String typed = text.strip();
        try {
            URI url = new URI(typed.contains("://") ? typed : "http://" + typed);
            if (!StringUtils.startsWithIgnoreCase(url.getScheme(), "http")
                    || StringUtils.length(url.getRawPath()) > 1) {
                throw Parsers.unexpected(text, expected);
            }
            return Origin.of(url);
        } catch (URISyntaxException | BadInputException e) {
            throw Parsers.unexpected(text, expected);
        }
    }

    /** Split by {@code |} as Java has them, or by commas. A leading dot stands for {@code *.} too. */
    public static List<String> hosts(String text) {
        return Stream.of(StringUtils.split(text.toLowerCase(Locale.ROOT), "|, \t[]"))
                .map(host -> host.startsWith(".") ? "*" + host : host)
                .toList();
    }

    /**
     * The proxy that JMeter's {@code -E -H -P -u -a -N} stand for: {@code http.proxyScheme}, {@code http.proxyHost},
     * {@code http.proxyPort}, {@code http.proxyUser}, {@code http.proxyPass} and {@code http.nonProxyHosts}.
     *
     * @param properties gives empty text for one that is not set
     */
    public static Optional<ProxySettings> ofProperties(UnaryOperator<String> properties) {
        String host = properties.apply("http.proxyHost").strip();
        if (host.isEmpty()) {
            return Optional.empty();
        }
        String scheme = StringUtils.defaultIfBlank(properties.apply("http.proxyScheme"), "http");
        String port = properties.apply("http.proxyPort").strip();
        try {
            return Optional.of(new ProxySettings(
                    address((host.contains("://") ? host : scheme + "://" + host) + (port.isEmpty() ? "" : ":" + port)),
                    properties.apply("http.proxyUser"),
                    properties.apply("http.proxyPass"),
                    hosts(properties.apply("http.nonProxyHosts"))));
        } catch (BadInputException e) {
            throw e.at("http.proxyHost and http.proxyPort");
        }
    }

    @Override
    public Optional<ProxySettings> forServer(Origin server) {
        return nonProxyHosts.stream().anyMatch(pattern -> matches(pattern, server.host()))
                ? Optional.empty()
                : Optional.of(this);
    }

    /** What the proxy is told beside a request. */
    public Headers login() {
        return user.isEmpty() ? Headers.NONE : Headers.of("Proxy-Authorization", Headers.basicLogin(user, password));
    }

    /** Without the password. */
    @Override
    public String toString() {
        return "proxy " + proxy + ", user " + user + ", not for " + nonProxyHosts;
    }

    private static boolean matches(String pattern, String host) {
        String fixed = StringUtils.strip(pattern, "*");
        if (pattern.startsWith("*")) {
            return pattern.endsWith("*") ? host.contains(fixed) : host.endsWith(fixed);
        }
        return pattern.endsWith("*") ? host.startsWith(fixed) : host.equals(fixed);
    }
}
