package dev.proofload.grpc;

import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import java.net.URI;
import java.net.URISyntaxException;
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

        /** Whether Java takes the host for one, as it does not with an underscore in it. */
        boolean fitsUri() {
            return isUriHost(toString());
        }

        @Override
        public String toString() {
            return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
        }
    }

    /** Throws {@link BadInputException} when no certificate could ever be accepted. */
    void checkServerName() {
        String name = authority.isEmpty() ? address.toString() : authority;
        if (tls.filter(settings -> !settings.insecure()).isPresent() && !isUriHost(name)) {
            throw new BadInputException("Java cannot check a certificate against \"" + name
                    + "\", since a host name in TLS has only letters, digits, hyphens and dots. Give another name"
                    + " that the certificate has as the server name (grpcServerName), or set insecure.");
        }
    }

    private static boolean isUriHost(String authority) {
        try {
            return new URI("//" + authority).getHost() != null;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    public static Endpoint plaintext(String target) {
        return new Endpoint(Address.parse(target), Optional.empty(), "");
    }
}
