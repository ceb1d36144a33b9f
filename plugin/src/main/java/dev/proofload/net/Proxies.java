package dev.proofload.net;

import java.net.Authenticator;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** Chooses the proxy for a server. */
public interface Proxies {
    Proxies NONE = server -> Optional.empty();

    /** As Java's own clients do: by {@code http.proxyHost} and {@code https.proxyHost}, and never for loopback. */
    Proxies JAVA = Proxies::ofJava;

    Optional<ProxySettings> forServer(Origin server);

    private static Optional<ProxySettings> ofJava(Origin server) {
        URI url = URI.create((server.secure() ? "https://" : "http://") + server);
        ProxySelector selector = ProxySelector.getDefault();
        for (Proxy proxy : selector == null ? List.<Proxy>of() : selector.select(url)) {
            if (proxy.type() == Proxy.Type.HTTP && proxy.address() instanceof InetSocketAddress at) {
                PasswordAuthentication login = Authenticator.requestPasswordAuthentication(
                        at.getHostString(),
                        null,
                        at.getPort(),
                        "http",
                        "",
                        "basic",
                        null,
                        Authenticator.RequestorType.PROXY);
                return Optional.of(new ProxySettings(
                        new Origin(false, at.getHostString(), at.getPort()),
                        login == null ? "" : login.getUserName(),
                        login == null ? "" : new String(login.getPassword()),
                        List.of()));
            }
        }
        return Optional.empty();
    }
}
