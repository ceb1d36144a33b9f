package dev.proofload.results;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Why a sample failed. {@code toString()} is the name in a summary. */
public enum ErrorKind {
    TIMEOUT,
    CONNECTION_REFUSED,
    CONNECTION_RESET,
    PORT_EXHAUSTION,
    FILE_DESCRIPTORS,
    UNKNOWN_HOST,
    TLS,
    /** The protocol's own status said no. */
    STATUS,
    /** The reply or the screen was not what the plan expected. */
    ASSERTION,
    SESSION_EXPIRED,
    /** The application reported a fault of its own inside a successful reply. */
    APP_ERROR,
    /** The reply could not be understood. */
    PROTOCOL,
    /** A setting of the plan could not be used. */
    BAD_SETTING,
    OTHER;

    /** How the code of JMeter's HTTP sample starts when there was no reply. Result files have no other mark. */
    public static final String NETWORK_FAILURE = "Non HTTP response code";

    /** HTTP's 5xx, and what gRPC has for them. */
    private static final Pattern SERVER_FAILED = Pattern.compile("5\\d\\d|UNAVAILABLE|INTERNAL|UNKNOWN|CANCELLED");

    private static final Pattern BROKER_DOWN =
            Pattern.compile("(CONNACK|DISCONNECT) (SERVER_(UNAVAILABLE|BUSY|SHUTTING_DOWN)|KEEP_ALIVE_TIMEOUT)");

    /** The standard's class of connection errors, and PostgreSQL's states for a server that stops or starts. */
    private static final Pattern DATABASE_DOWN = Pattern.compile("(08\\w{3}|57P0[123]) -?\\d+");

    private static final Pattern POOL_DOWN = Pattern.compile("(?i)connect");
    private static final Pattern BAD_CERTIFICATE = Pattern.compile("(?i)certific|PKIX");

    /** Checked in order, since a message such as "TLS handshake timed out" names two. */
    private static final List<Map.Entry<Pattern, ErrorKind>> SIGNS = List.of(
            sign(
                    "Cannot assign requested address|Can't assign requested|Address already in use|No buffer space",
                    PORT_EXHAUSTION),
            sign("Too many open files", FILE_DESCRIPTORS),
            sign("Timeout|timed out", TIMEOUT),
            sign("UnknownHost|UnresolvedAddress", UNKNOWN_HOST),
            sign("Connection refused|ConnectException|NoRouteToHost", CONNECTION_REFUSED),
            sign("javax\\.net\\.ssl|SSL\\w*Exception|CertificateException", TLS),
            sign(
                    "Connection reset|Broken pipe|NoHttpResponse|ConnectionClosed|ClosedChannel|TruncatedChunk"
                            + "|Premature end|EOFException|SocketException",
                    CONNECTION_RESET));

    /**
     * The kind of a network failure from the exception's class name and message, which is all that JMeter's samplers
     * and result files keep of it.
     */
    public static ErrorKind ofException(String description) {
        return SIGNS.stream()
                .filter(sign -> sign.getKey().matcher(description).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(OTHER);
    }

    public static ErrorKind of(Throwable failure) {
        return ofException(org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList(failure)
                .toString());
    }

    /** The kind of a failed sample of JMeter's own, from what a result file also holds. */
    public static ErrorKind ofSample(String code, String message, boolean assertionFailed) {
        if (code.startsWith(NETWORK_FAILURE)) {
            return ofException(code + " " + message);
        }
        boolean refusedByStatus = code.length() == 3 && (code.charAt(0) == '4' || code.charAt(0) == '5');
        return assertionFailed && !refusedByStatus && !isDatabaseDown(code, message) ? ASSERTION : STATUS;
    }

    /** Whether it means that no connection was made, so that nothing can have been sent on it. */
    public boolean isBeforeSending() {
        return this == CONNECTION_REFUSED || this == UNKNOWN_HOST || this == PORT_EXHAUSTION;
    }

    /** Whether this kind is a reply with a good status and the wrong content, unless the sample itself says otherwise. */
    public boolean isUsuallyWrongAnswer() {
        return this == ASSERTION || this == APP_ERROR || this == PROTOCOL;
    }

    /**
     * Whether a sample that failed so had a good status and the wrong content. One that only JMeter's Duration Assertion
     * complained of was right, but slow; one that a script failed in spite of its status was wrong.
     */
    public boolean isWrongAnswer(String code, String message, List<String> complaints) {
        if (this == STATUS) {
            return complaints.isEmpty()
                    && code.length() == 3
                    && code.charAt(0) == '2'
                    && !message.startsWith("Embedded resource download error");
        }
        boolean onlySlow = this == ASSERTION
                && !complaints.isEmpty()
                && complaints.stream().allMatch(complaint -> complaint.startsWith("The operation lasted too long"));
        return isUsuallyWrongAnswer() && !onlySlow;
    }

    /** Whether the target gave no reply, or refused to serve. */
    public boolean isUnanswered() {
        return switch (this) {
            case TIMEOUT, CONNECTION_REFUSED, CONNECTION_RESET, UNKNOWN_HOST, TLS, STATUS -> true;
            default -> false;
        };
    }

    /** Whether a sample that failed so found the target unavailable, which a fault can excuse. */
    public boolean isUnavailability(String code, String message, List<String> complaints) {
        return switch (this) {
            case TIMEOUT, CONNECTION_REFUSED, CONNECTION_RESET, UNKNOWN_HOST, SESSION_EXPIRED -> true;
            case TLS -> !BAD_CERTIFICATE.matcher(message).find();
            case STATUS ->
                SERVER_FAILED.matcher(code).matches()
                        || BROKER_DOWN.matcher(message).find()
                        || isDatabaseDown(code, message);
            // Only the Duration Assertion complained, which is a plan's own timeout.
            case ASSERTION -> !isWrongAnswer(code, message, complaints);
            default -> false;
        };
    }

    /** Whether an overloaded generator can cause this by itself. */
    public boolean mayBeTheGenerator() {
        return this == TIMEOUT || this == PORT_EXHAUSTION || this == FILE_DESCRIPTORS;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** JMeter's JDBC sampler gives the SQL state and the vendor's code. A pool that cannot connect has no state. */
    private static boolean isDatabaseDown(String code, String message) {
        return DATABASE_DOWN.matcher(code).matches()
                || (code.startsWith("null ") && POOL_DOWN.matcher(message).find());
    }

    private static Map.Entry<Pattern, ErrorKind> sign(String words, ErrorKind kind) {
        return Map.entry(Pattern.compile(words), kind);
    }
}
