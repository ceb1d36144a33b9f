package dev.proofload.net;

/** Which HTTP a client speaks. {@code toString()} is what a user types. */
public enum HttpProtocol {
    HTTP_1_1("1.1"),
    /** Agreed by ALPN over TLS, and taken as known without it. A server that has only HTTP/1.1 is a failure. */
    HTTP_2("2"),
    /** As a browser: HTTP/2 where the server offers it over TLS, and otherwise HTTP/1.1. */
    AUTO("auto");

    private final String text;

    HttpProtocol(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return text;
    }
}
