package dev.proofload.http;

import dev.proofload.net.ExchangeStats;
import dev.proofload.run.recorder.Meters;

/** Records the stages of users' HTTP exchanges for {@link HttpSection}. Safe for any thread. */
public final class HttpMeters {
    static final String CONNECTIONS = "http.connections";
    static final String CONNECT = "http.connect";
    static final String TLS = "http.tls";
    static final String FIRST_BYTE = "http.firstByte";

    private final Meters.Counter connections;
    private final Meters.Timer connect;
    private final Meters.Timer tls;
    private final Meters.Timer firstByte;

    public HttpMeters(Meters meters) {
        connections = meters.counter(CONNECTIONS);
        connect = meters.timer(CONNECT);
        tls = meters.timer(TLS);
        firstByte = meters.timer(FIRST_BYTE);
    }

    /** A stage that was not needed or not reached is left out, since a zero would flatter it. */
    public void record(ExchangeStats exchange) {
        recordConnection(exchange);
        if (exchange.firstByteNanos() > 0) {
            firstByte.recordNanos(exchange.firstByteNanos());
        }
    }

    public void recordConnection(ExchangeStats exchange) {
        if (exchange.newConnection()) {
            connections.increment();
            connect.recordNanos(exchange.connectNanos());
            if (exchange.tlsNanos() > 0) {
                tls.recordNanos(exchange.tlsNanos());
            }
        }
    }
}
