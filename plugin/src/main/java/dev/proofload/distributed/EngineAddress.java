package dev.proofload.distributed;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where an engine listens.
 *
 * @param name as the user wrote it
 */
public record EngineAddress(String name, InetAddress host, int port) {
    /** The one address that needs no TLS. */
    public static final String LOCAL = "127.0.0.1";

    private static final int MOST_ENGINES = 200;
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[[\\p{XDigit}:.]+]|[\\w.-]+):(\\d+)");

    /** Reads {@code HOST:PORT,...}, and looks the hosts up. */
    public static List<EngineAddress> parseAll(String text) {
        List<EngineAddress> engines = Parsers.list(EngineAddress::parse).apply(text);
        if (engines.isEmpty() || engines.size() > MOST_ENGINES) {
            throw Parsers.unexpected(text, "HOST:PORT of 1 to " + MOST_ENGINES + " engines, split by commas");
        }
        if (engines.stream()
                        .map(engine -> List.of(engine.host, engine.port))
                        .distinct()
                        .count()
                < engines.size()) {
            throw new BadInputException("an engine is named twice in \"" + text + "\".");
        }
        return engines;
    }

    public static EngineAddress parse(String text) {
        Matcher parts = HOST_AND_PORT.matcher(text.strip());
        if (!parts.matches()) {
            throw Parsers.unexpected(text, "HOST:PORT, such as 10.0.0.5:1099");
        }
        return of(parts.group(1), Parsers.integer(1, 65_535).apply(parts.group(2)));
    }

    public static EngineAddress of(String host, int port) {
        try {
            String name = host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
            return new EngineAddress(name + ":" + port, InetAddress.getAllByName(host)[0], port);
        } catch (UnknownHostException e) {
            throw new BadInputException("the host \"" + host + "\" is not known.", e);
        }
    }

    public boolean needsTls() {
        return !host.getHostAddress().equals(LOCAL);
    }

    @Override
    public String toString() {
        return name;
    }
}
