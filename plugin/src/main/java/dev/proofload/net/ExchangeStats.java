package dev.proofload.net;

/**
 * What one request and its reply took. A stage that was not needed or not reached is 0.
 *
 * @param newConnection whether a connection was made for it
 * @param connectNanos looking the name up, connecting, and a proxy's tunnel
 * @param tlsNanos the handshake, which follows connecting
 * @param firstByteNanos from the very start, so with both of those
 * @param bytesSent headers and body as HTTP framed them, before encryption
 * @param bytesReceived the same, so a compressed body counts as it travelled
 */
public record ExchangeStats(
        boolean newConnection,
        long connectNanos,
        long tlsNanos,
        long firstByteNanos,
        long totalNanos,
        long bytesSent,
        long bytesReceived) {

    public static final ExchangeStats NONE = new ExchangeStats(false, 0, 0, 0, 0, 0, 0);
}
