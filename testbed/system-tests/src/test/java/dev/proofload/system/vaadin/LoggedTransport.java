package dev.proofload.system.vaadin;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.vaadin.protocol.PlainTransport;
import dev.proofload.vaadin.protocol.Transport;
import dev.proofload.vaadin.protocol.Transport.Request;
import dev.proofload.vaadin.protocol.Transport.Response;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Carries the client's requests and push without JMeter, and keeps the requests for a test to look at. */
public final class LoggedTransport implements Transport {
    public static final Connector CLIENT = new Connector(ClientSettings.DEFAULT);

    public final List<Request> sent = new ArrayList<>();
    private final Transport real;

    public LoggedTransport(Connector connector) {
        real = new PlainTransport(connector.newClient());
    }

    @Override
    public Response send(Request request) throws NetFailure {
        sent.add(request);
        return real.send(request);
    }

    @Override
    public void clearCookies() {
        real.clearCookies();
    }

    @Override
    public WebClient pushClient() {
        return real.pushClient();
    }

    @Override
    public WebRequest pushRequest(URI url) {
        return real.pushRequest(url);
    }
}
