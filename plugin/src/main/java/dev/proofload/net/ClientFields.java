package dev.proofload.net;

import dev.proofload.net.tls.TlsFields;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The fields of any element that uses the HTTP client. Put {@link #ALL} in its form; those of TLS are among them. */
public final class ClientFields {
    private static final String CONNECTION = "Connection";
    private static final String PROXY = "Proxy";

    public static final Field<HttpProtocol> HTTP_VERSION = Field.choice(
                    "httpVersion",
                    "HTTP version",
                    "2 insists on HTTP/2, also without TLS. auto uses it where the server offers it over TLS, as a"
                            + " browser does.",
                    HttpProtocol.HTTP_1_1,
                    List.of(HttpProtocol.values()))
            .following("httpVersion")
            .under(CONNECTION);
    public static final Field<List<InetAddress>> SOURCE_ADDRESSES = parameter(
            CONNECTION,
            "sourceAddresses",
            "Source addresses",
            "Addresses of this machine, split by commas, which the users take in turn.",
            Parsers.list(ClientFields::address));
    public static final Field<Optional<Duration>> CONNECTION_LIFETIME = parameter(
            CONNECTION,
            "connectionLifetime",
            "Connection lifetime (ms)",
            "A connection this old is not used again. Empty keeps it, and 0 makes one for each request.",
            Parsers.optional(Parsers.millis(0)));
    public static final Field<Optional<Duration>> MAX_IDLE = parameter(
            CONNECTION,
            "maxIdle",
            "Longest idle time (ms)",
            "A connection that was idle this long is not used again. Empty keeps it until the server closes it.",
            Parsers.optional(Parsers.millis(0)));

    public static final Field<Optional<Origin>> PROXY_URL = parameter(
            PROXY,
            "proxyUrl",
            "Proxy",
            "Such as http://proxy.test:3128. Empty uses JMeter's proxy, if it has one.",
            Parsers.optional(ProxySettings::address));
    public static final Field<String> PROXY_USER =
            parameter(PROXY, "proxyUser", "Proxy user", "For a proxy that asks for a Basic login.", Parsers.text());
    public static final Field<String> PROXY_PASSWORD =
            parameter(PROXY, "proxyPassword", "Proxy password", "That user's password.", Parsers.text());
    public static final Field<List<String>> NON_PROXY_HOSTS = parameter(
            PROXY,
            "nonProxyHosts",
            "Hosts without the proxy",
            "Split by commas or |, such as localhost,*.shop.test.",
            ProxySettings::hosts);

    public static final Field<Boolean> VERIFY_CERTIFICATES = Field.flag(
                    "verifyCertificates",
                    "Verify certificates",
                    "With false, a certificate that is not trusted gives a finding, and the run goes on.",
                    true)
            .whenMissing("false")
            .following("verifyCertificates")
            .under(TlsFields.INSECURE.group());

    public static final List<Field<?>> ALL = Stream.<Field<?>>concat(
                    Stream.of(
                            HTTP_VERSION,
                            SOURCE_ADDRESSES,
                            CONNECTION_LIFETIME,
                            MAX_IDLE,
                            PROXY_URL,
                            PROXY_USER,
                            PROXY_PASSWORD,
                            NON_PROXY_HOSTS,
                            VERIFY_CERTIFICATES),
                    TlsFields.ALL.stream())
            .toList();

    private ClientFields() {}

    private static <T> Field<T> parameter(
            String group, String name, String label, String help, Function<String, T> parser) {
        return Field.of(name, label, help, "", parser).following(name).under(group);
    }

    @SuppressWarnings("AddressSelection") // Only an address in digits gets this far.
    private static InetAddress address(String text) {
        String expected = "an IP address such as 10.0.0.5";
        try {
            if (!Urls.isIpAddress(text)) {
                throw Parsers.unexpected(text, expected);
            }
            return InetAddress.getByName(text);
        } catch (UnknownHostException e) {
            throw Parsers.unexpected(text, expected);
        }
    }
}
