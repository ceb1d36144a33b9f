package dev.proofload.system.vaadin;

import dev.proofload.tls.TlsSettings;
import dev.proofload.vaadin.protocol.JdkClient;
import dev.proofload.vaadin.protocol.JdkTransport;
import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Carries the client's requests and push without JMeter, and keeps the requests for a test to look at. */
public final class LoggedTransport implements Transport {
    public static final JdkClient CLIENT = new JdkClient(TlsSettings.DEFAULT);

    public final List<Request> sent = new ArrayList<>();
    private final Transport real;

    public LoggedTransport(JdkClient client) {
        real = new JdkTransport(client);
    }

    @Override
    public Response send(Request request) throws IOException {
        sent.add(request);
        return real.send(request);
    }

    @Override
    public void clearCookies() {
        real.clearCookies();
    }

    @Override
    public JdkClient pushClient() {
        return real.pushClient();
    }

    @Override
    public Map<String, String> headersFor(URI url) {
        return real.headersFor(url);
    }
}
