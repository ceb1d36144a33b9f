package dev.proofload.net.client;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.net.socket.Dialer;
import dev.proofload.net.tls.TlsClient;
import dev.proofload.net.tls.TlsSettings;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.jetbrains.annotations.Nullable;

/**
 * What all clients with the same settings share: certificates, and names that were just looked up. It holds no
 * connection and needs no closing. A file or an address that cannot be used is bad input. Safe for any thread.
 */
public final class Connector {
    private final ClientSettings settings;
    private final BiConsumer<String, String> unverified;
    private final NetworkFaults faults;
    private final Dialer dialer;
    private final AtomicInteger turns = new AtomicInteger();
    private @Nullable TlsClient tls;

    /** No network fault acts on its clients. */
    public Connector(ClientSettings settings) {
        this(settings, (server, reason) -> {});
    }

    /** @param unverified hears of each handshake that went on only because certificates are not verified */
    public Connector(ClientSettings settings, BiConsumer<String, String> unverified) {
        this(settings, unverified, new NetworkFaults());
    }

    public Connector(ClientSettings settings, BiConsumer<String, String> unverified, NetworkFaults faults) {
        this.faults = faults;
        this.settings = settings;
        this.unverified = unverified;
        dialer = new Dialer(settings.sourceAddresses(), faults);
        TlsSettings files = settings.tls();
        if (files.trustStore().isPresent()
                || files.clientCert().isPresent()
                || files.clientKey().isPresent()) {
            loadCertificates();
        }
    }

    /** A client with the next turn. */
    public WebClient newClient() {
        return newClient(turns.getAndIncrement());
    }

    /** The turn, such as the user's number, picks among a name's addresses and among the source addresses. */
    public WebClient newClient(int turn) {
        return new WebClient(this, turn);
    }

    public ClientSettings settings() {
        return settings;
    }

    /** Java's own authorities take long to read, so that waits for the first handshake unless this is called. */
    public void loadCertificates() {
        tls();
    }

    NetworkFaults faults() {
        return faults;
    }

    Dialer dialer() {
        return dialer;
    }

    synchronized TlsClient tls() {
        if (tls == null) {
            tls = new TlsClient(settings.tls(), settings.verifyCertificates(), unverified);
        }
        return tls;
    }
}
