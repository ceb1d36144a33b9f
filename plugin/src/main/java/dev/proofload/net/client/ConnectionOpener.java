package dev.proofload.net.client;

import dev.proofload.net.HttpProtocol;
import dev.proofload.net.Origin;
import dev.proofload.net.ProxySettings;
import dev.proofload.net.WebRequest;
import dev.proofload.net.socket.Dialer;
import dev.proofload.net.socket.TlsWire;
import dev.proofload.net.socket.Wire;
import dev.proofload.net.tls.TlsClient;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProtocolException;
import org.jetbrains.annotations.Nullable;

/** Makes one connection: the socket, a proxy's tunnel, TLS, and the choice of protocol. It times each. */
final class ConnectionOpener {
    private static final String H2 = "h2";
    private static final String H1 = "http/1.1";

    private final WebClient client;
    private final WebRequest request;
    private final Dialer.Caller caller;
    private Origin peer;
    private long connectNanos;
    private long tlsNanos;

    ConnectionOpener(WebClient client, WebRequest request, Dialer.Caller caller) {
        this.client = client;
        this.request = request;
        this.caller = caller;
        peer = request.origin();
    }

    PooledConnection open() throws IOException {
        long start = System.nanoTime();
        Origin server = request.origin();
        Connector connector = client.connector();
        boolean upgrade = request.headers().has("Upgrade");
        HttpProtocol protocol =
                upgrade ? HttpProtocol.HTTP_1_1 : connector.settings().protocol();
        ProxySettings proxy = connector.settings().proxies().forServer(server).orElse(null);
        // A proxy reads and passes on only plain HTTP/1.1.
        boolean tunnel = server.secure() || upgrade || protocol == HttpProtocol.HTTP_2;
        peer = proxy == null ? server : proxy.proxy();
        Wire wire = connector.dialer().connect(peer, request.resolver(), client.turn(), caller);
        if (proxy != null) {
            wire = peer.secure() ? secure(wire, H1) : wire;
            if (tunnel) {
                tunnel(wire, proxy);
                peer = server;
            }
        }
        connectNanos = Math.max(1, System.nanoTime() - start);
        if (server.secure()) {
            TlsWire tls = protocol == HttpProtocol.HTTP_1_1 ? secure(wire, H1) : secure(wire, H2, H1);
            tlsNanos = System.nanoTime() - start - connectNanos;
            if (protocol == HttpProtocol.HTTP_2 && !tls.protocol().equals(H2)) {
                throw new ProtocolException("it does not offer HTTP/2; set httpVersion to 1.1 or auto");
            }
            return over(tls, tls.protocol().equals(H2), null);
        }
        return over(wire, protocol == HttpProtocol.HTTP_2, tunnel ? null : proxy);
    }

    /** The proxy, for as long as it is the one that is spoken to. */
    Origin peer() {
        return peer;
    }

    String stage() {
        return hasConnected() ? "in the TLS handshake with " + peer : "connecting to " + peer;
    }

    boolean hasConnected() {
        return connectNanos > 0;
    }

    long connectNanos() {
        return connectNanos;
    }

    long tlsNanos() {
        return tlsNanos;
    }

    private PooledConnection over(Wire wire, boolean http2, @Nullable ProxySettings proxy) {
        wire.tcp().faults().noteEstablished();
        return http2
                ? Http2Connection.over(request.origin(), wire)
                : new Http1Connection(request.origin(), wire, proxy);
    }

    private TlsWire secure(Wire wire, String... protocols) throws IOException {
        return TlsWire.handshake(wire, TlsClient.newEngine(client.sessions(), peer.host(), peer.port(), protocols));
    }

    private void tunnel(Wire wire, ProxySettings proxy) throws IOException {
        PooledConnection.Head head = new Http1Connection(request.origin(), wire, proxy).connect();
        if (head.status() / 100 != 2) {
            throw new ConnectException("the proxy answered " + head.status() + " when asked for " + request.origin()
                    + (head.status() == 407 ? "; check its user and password" : ""));
        }
    }
}
