package dev.proofload.grpc;

import dev.proofload.settings.Parsers;
import dev.proofload.tls.TlsSettings;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A server and how to reach it. Immutable.
 *
 * @param tls empty for plaintext
 * @param authority the name to ask for and to verify the certificate against, or empty for the address's own
 */
public record Endpoint(Address address, Optional<TlsSettings> tls, String authority) {

    public record Address(String host, int port) {
        private static final Pattern FORM =
                Pattern.compile("(?:dns:///)?(?:\\[([\\p{XDigit}:.]+)]|([\\w.-]+)):(\\d{1,5})");

        /** Reads {@code HOST:PORT}, or throws {@link BadInputException}. */
        public static Address parse(String text) {
            Matcher parts = FORM.matcher(text.strip());
            int port = parts.matches() ? Integer.parseInt(parts.group(3)) : 0;
            if (port < 1 || port > 65_535) {
                throw Parsers.unexpected(text, "HOST:PORT with no scheme, such as localhost:50051");
            }
            return new Address(Objects.requireNonNullElse(parts.group(1), parts.group(2)), port);
        }

        @Override
        public String toString() {
            return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        }
    }

    public static Endpoint plaintext(String target) {
        return new Endpoint(Address.parse(target), Optional.empty(), "");
    }
}
