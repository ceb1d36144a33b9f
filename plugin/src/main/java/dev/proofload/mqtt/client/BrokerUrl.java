package dev.proofload.mqtt.client;

import dev.proofload.settings.Parsers;
import dev.proofload.settings.Secrets;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Where a broker listens. {@code path} is a WebSocket's, with its query. */
public record BrokerUrl(String scheme, String host, int port, String path) {
    private static final Map<String, Integer> PORTS =
            Map.of("tcp", 1883, "mqtt", 1883, "ssl", 8883, "mqtts", 8883, "ws", 80, "wss", 443);
    /** URI's own parser finds no host in a name with an underscore, as container networks have them. */
    private static final Pattern URL = Pattern.compile(
            "(?<scheme>[a-zA-Z]+)://(?:\\[(?<six>[\\p{XDigit}:.]+)]|(?<host>[\\w.-]+))(?::(?<port>\\d{1,5}))?(?:/(?<path>\\S*))?");

    public static BrokerUrl parse(String text) {
        Matcher parts = URL.matcher(text.strip());
        if (parts.matches()) {
            String scheme = parts.group("scheme").toLowerCase(Locale.ROOT);
            int port = NumberUtils.toInt(parts.group("port"), PORTS.getOrDefault(scheme, 0));
            BrokerUrl url = new BrokerUrl(
                    scheme,
                    Objects.requireNonNullElse(parts.group("six"), parts.group("host")),
                    port,
                    Objects.requireNonNullElse(parts.group("path"), scheme.startsWith("ws") ? "mqtt" : ""));
            if (PORTS.containsKey(scheme) && port >= 1 && port <= 65_535 && (url.isWebSocket() || url.path.isEmpty())) {
                return url;
            }
        }
        throw Parsers.unexpected(
                text.replaceAll("//.*@", "//" + Secrets.MASK + "@"),
                "tcp://HOST:PORT, ssl://HOST:PORT, ws://HOST:PORT/PATH or wss://HOST:PORT/PATH, without credentials");
    }

    public boolean isSecure() {
        return Set.of("ssl", "mqtts", "wss").contains(scheme);
    }

    boolean isWebSocket() {
        return scheme.startsWith("ws");
    }

    @Override
    public String toString() {
        return scheme + "://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
