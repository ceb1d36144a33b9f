package dev.proofload.net.client;

import dev.proofload.net.NetFailure.Kind;
import dev.proofload.net.Origin;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hc.core5.http.MalformedChunkCodingException;
import org.apache.hc.core5.http.MessageConstraintException;
import org.apache.hc.core5.http.TruncatedChunkException;
import org.jetbrains.annotations.Nullable;

/** Names and words what went wrong in an exchange. */
final class Diagnosis {
    /** Servers close idle connections after a second or more. */
    private static final long SUSPECT_IDLE_MILLIS = 500;

    private Diagnosis() {}

    static Kind kindOf(IOException cause, boolean connecting) {
        // Java tells the system's errors apart only by their text.
        String text = Objects.toString(cause.getMessage(), "");
        if (Thread.currentThread().isInterrupted()) {
            return Kind.ABORTED;
        } else if (cause instanceof ProtocolException
                || cause instanceof MessageConstraintException
                || (cause instanceof MalformedChunkCodingException && !(cause instanceof TruncatedChunkException))) {
            return Kind.PROTOCOL;
        } else if (cause instanceof UnknownHostException) {
            return Kind.UNKNOWN_HOST;
        } else if (cause instanceof SSLException) {
            return Kind.TLS;
        } else if (text.contains("Too many open files")) {
            return Kind.FILE_DESCRIPTORS;
        } else if (cause instanceof BodyReader.Unreadable) {
            return Kind.OTHER;
        } else if (StringUtils.containsAny(
                text, "assign requested address", "Address already in use", "No buffer space")) {
            return Kind.PORT_EXHAUSTION;
        } else if (text.contains("timed out")) {
            return Kind.TIMEOUT;
        }
        return connecting && !StringUtils.containsAny(text, "reset", "Broken pipe")
                ? Kind.CONNECTION_REFUSED
                : Kind.CONNECTION_RESET;
    }

    static String overdue(Duration timeout, String stage) {
        return "No complete reply within " + timeout.toMillis() + " ms" + (stage.isEmpty() ? "" : ", while " + stage);
    }

    static String describe(Kind kind, IOException cause, Origin peer, @Nullable PooledConnection connection) {
        String text = Objects.toString(cause.getMessage(), "The connection was closed");
        return switch (kind) {
            case ABORTED -> "Stopped before the reply was complete";
            case UNKNOWN_HOST -> "No address was found for " + peer.host();
            case TLS ->
                ExceptionUtils.indexOfType(cause, CertificateException.class) < 0
                        ? "TLS with " + peer + " failed: " + text
                        : "The certificate of " + peer + " is not trusted ("
                                + ExceptionUtils.getRootCause(cause).getMessage()
                                + "); give it as trustStore, or set insecure=true";
            case PROTOCOL -> "The reply of " + peer + " cannot be read: " + text;
            case OTHER -> text;
            default -> connection == null ? "Connecting to " + peer + " failed: " + text : text + idleHint(connection);
        };
    }

    private static String idleHint(PooledConnection connection) {
        long millis = connection.idleNanos() / 1_000_000;
        return connection.hasAnswered() || connection.wire().tcp().faults().wasReset() || millis < SUSPECT_IDLE_MILLIS
                ? ""
                : ". The connection had been idle for " + millis + " ms; if that is the server's limit, set maxIdle"
                        + " below it";
    }
}
