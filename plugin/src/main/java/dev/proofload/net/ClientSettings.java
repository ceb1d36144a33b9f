package dev.proofload.net;

import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.Settings;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The values of {@link ClientFields}. Immutable, and equal for equal values, so it can be the key under which a run
 * keeps a connector.
 */
public record ClientSettings(
        HttpProtocol protocol,
        TlsSettings tls,
        boolean verifyCertificates,
        Proxies proxies,
        List<InetAddress> sourceAddresses,
        Optional<Duration> lifetime,
        Optional<Duration> maxIdle) {

    /** HTTP/1.1 with no proxy, to servers that Java's own authorities vouch for. */
    public static final ClientSettings DEFAULT = new ClientSettings(
            HttpProtocol.HTTP_1_1,
            TlsSettings.DEFAULT,
            true,
            Proxies.NONE,
            List.of(),
            Optional.empty(),
            Optional.empty());

    /**
     * Reads the fields.
     *
     * @param paths turns a field's text into a file, as {@code FieldValues::path} does
     * @param otherwise applies unless the fields name a proxy
     */
    public static ClientSettings read(Settings fields, Function<String, Path> paths, Proxies otherwise) {
        return new ClientSettings(
                fields.get(ClientFields.HTTP_VERSION),
                TlsSettings.read(fields, paths),
                fields.get(ClientFields.VERIFY_CERTIFICATES),
                fields.get(ClientFields.PROXY_URL)
                        .<Proxies>map(proxy -> new ProxySettings(
                                proxy,
                                fields.get(ClientFields.PROXY_USER),
                                fields.get(ClientFields.PROXY_PASSWORD),
                                fields.get(ClientFields.NON_PROXY_HOSTS)))
                        .orElse(otherwise),
                fields.get(ClientFields.SOURCE_ADDRESSES),
                fields.get(ClientFields.CONNECTION_LIFETIME),
                fields.get(ClientFields.MAX_IDLE));
    }

    public ClientSettings withProtocol(HttpProtocol other) {
        return new ClientSettings(other, tls, verifyCertificates, proxies, sourceAddresses, lifetime, maxIdle);
    }

    public ClientSettings withTls(TlsSettings other) {
        return new ClientSettings(protocol, other, verifyCertificates, proxies, sourceAddresses, lifetime, maxIdle);
    }

    public ClientSettings withVerifyCertificates(boolean verify) {
        return new ClientSettings(protocol, tls, verify, proxies, sourceAddresses, lifetime, maxIdle);
    }

    public ClientSettings withProxies(Proxies other) {
        return new ClientSettings(protocol, tls, verifyCertificates, other, sourceAddresses, lifetime, maxIdle);
    }

    public ClientSettings withSourceAddresses(List<InetAddress> other) {
        return new ClientSettings(protocol, tls, verifyCertificates, proxies, other, lifetime, maxIdle);
    }

    public ClientSettings withLifetime(Duration other) {
        return new ClientSettings(
                protocol, tls, verifyCertificates, proxies, sourceAddresses, Optional.of(other), maxIdle);
    }

    public ClientSettings withMaxIdle(Duration other) {
        return new ClientSettings(
                protocol, tls, verifyCertificates, proxies, sourceAddresses, lifetime, Optional.of(other));
    }
}
