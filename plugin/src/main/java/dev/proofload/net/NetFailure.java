package dev.proofload.net;

import java.io.IOException;
import org.jetbrains.annotations.Nullable;

/** An exchange that gave no complete reply. The message is a phrase for the user, and never holds a path or a header. */
public final class NetFailure extends IOException {
    private static final long serialVersionUID = 1L;

    /** Each but {@link #ABORTED} has the name of an error kind in the results. */
    public enum Kind {
        TIMEOUT("java.net.SocketTimeoutException"),
        /** A proxy that will not open a tunnel counts too. */
        CONNECTION_REFUSED("java.net.ConnectException"),
        CONNECTION_RESET("java.net.SocketException"),
        PORT_EXHAUSTION("java.net.BindException"),
        FILE_DESCRIPTORS("java.io.IOException"),
        UNKNOWN_HOST("java.net.UnknownHostException"),
        TLS("javax.net.ssl.SSLException"),
        PROTOCOL("java.net.ProtocolException"),
        OTHER("java.io.IOException"),
        /** We ended it: by an abort, by closing the client, or by interrupting the thread. */
        ABORTED("java.io.InterruptedIOException");

        private final String exceptionName;

        Kind(String exceptionName) {
            this.exceptionName = exceptionName;
        }

        /** What JMeter's samplers would name in a result file, by which a reader of that file tells the kind. */
        public String exceptionName() {
            return exceptionName;
        }
    }

    private final Kind kind;
    private final boolean neverSent;
    private final transient ExchangeStats stats;

    public NetFailure(Kind kind, String message, boolean neverSent, ExchangeStats stats, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.neverSent = neverSent;
        this.stats = stats;
    }

    public Kind kind() {
        return kind;
    }

    /** True only with proof: no byte of the request left, or an HTTP/2 server said that it did not process it. */
    public boolean neverSent() {
        return neverSent;
    }

    public ExchangeStats stats() {
        return stats;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    @Override
    public String toString() {
        return kind.exceptionName() + ": " + getMessage();
    }
}
