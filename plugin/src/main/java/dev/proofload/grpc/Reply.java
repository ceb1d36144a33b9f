package dev.proofload.grpc;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import dev.proofload.grpc.schema.Fragment;
import dev.proofload.grpc.schema.ProtoJson;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Numbers;
import io.grpc.Metadata;
import io.grpc.Status;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * What one call, or one step on a stream, brought. Every message is counted and checked as it is read, but only the
 * first are kept. One thread fills it; after that any may read it.
 */
public final class Reply {
    private static final int MOST_KEPT = 1000;
    private static final int MOST_BYTES_KEPT = 4 << 20;
    private static final int SHOWN = 500;
    private static final Metadata.Key<byte[]> DETAILS =
            Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER);

    /** Why a reply is no success. */
    public record Problem(ErrorKind kind, String message) {}

    private final Rpc rpc;
    private final Expectation expected;
    private final List<byte[]> kept = new ArrayList<>(1);
    private @Nullable Metadata headers;
    private Call.@Nullable Ending ending;
    private @Nullable Problem mismatch;
    private long sent;
    private long sentBytes;
    private long received;
    private long receivedBytes;
    private long wanted;
    private int fragmentsFound;
    private long firstMessageNanos = -1;

    public Reply(Rpc rpc, Expectation expected) {
        this.rpc = rpc;
        this.expected = expected;
    }

    /** OK too while the stream is still open. */
    public Status status() {
        return ending == null ? Status.OK : ending.status();
    }

    /** The status's message, with its cause if it arose on this side. */
    public String message() {
        Status status = status();
        String text = Objects.requireNonNullElse(
                status.getDescription(), status.getCode().name());
        return status.getCause() == null ? text : text + ": " + ExceptionUtils.getRootCauseMessage(status.getCause());
    }

    /**
     * The response with its default values; an array for a stream of them; after an error, a {@code google.rpc.Status}
     * with its details. Throws {@link UncheckedIOException} when a response does not fit the schema.
     */
    public String json() {
        if (!status().isOk()) {
            return rpc.json().print(error());
        }
        if (rpc.streamsResponses()) {
            return kept.stream().map(rpc::responseJson).collect(Collectors.joining(", ", "[", "]"));
        }
        return kept.isEmpty() ? "" : rpc.responseJson(kept.get(0));
    }

    /** The server's headers, then its trailers. */
    public String metadata() {
        return (headers == null ? "" : MetadataText.print(headers, false))
                + (ending == null ? "" : MetadataText.print(ending.trailers(), false));
    }

    /** Empty when the reply is as expected. */
    public Optional<Problem> problem() {
        Status status = status();
        if (!expected.statuses().contains(status.getCode())) {
            String instead =
                    expected.statuses().contains(Status.Code.OK) ? "" : " (expected " + expected.statuses() + ")";
            return Optional.of(new Problem(kindOf(status), message() + instead));
        }
        if (!status.isOk()) {
            boolean fits = expected.checksResponses()
                    || expected.fragments().stream().allMatch(fragment -> fragment.isIn(error()));
            return fits
                    ? Optional.empty()
                    : wrong("The error lacks " + expected.fragments().get(0) + ": " + shown(error()));
        }
        if (ending != null && !rpc.streamsResponses() && received != 1) {
            return Optional.of(new Problem(
                    ErrorKind.PROTOCOL,
                    "The server sent " + received + " responses where " + rpc.name() + " has one."));
        }
        if (mismatch != null) {
            return Optional.of(mismatch);
        }
        if (received < wanted) {
            return wrong("The stream ended after " + received + " of " + Numbers.counted(wanted, "message") + ".");
        }
        if (expected.checksResponses() && fragmentsFound < expected.fragments().size()) {
            return wrong("Of " + Numbers.counted(received, "message") + ", none contained "
                    + expected.fragments().get(fragmentsFound)
                    + (fragmentsFound == 0
                            ? "."
                            : " after the one with " + expected.fragments().get(fragmentsFound - 1) + "."));
        }
        return Optional.empty();
    }

    public long sent() {
        return sent;
    }

    public long sentBytes() {
        return sentBytes;
    }

    public long received() {
        return received;
    }

    public long receivedBytes() {
        return receivedBytes;
    }

    /** From the start of the call, if this reply holds the call's first message. */
    public OptionalLong firstMessageNanos() {
        return firstMessageNanos < 0 ? OptionalLong.empty() : OptionalLong.of(firstMessageNanos);
    }

    List<byte[]> messages() {
        return kept;
    }

    void sent(byte[] message) {
        sent++;
        sentBytes += message.length;
    }

    void wants(long count) {
        wanted = count;
    }

    void headers(@Nullable Metadata received) {
        headers = received;
    }

    void firstMessageAfter(long nanos) {
        firstMessageNanos = nanos;
    }

    void ended(Call.Ending how) {
        ending = how;
    }

    void accept(byte[] message) {
        received++;
        receivedBytes += message.length;
        if (received == 1 || (received <= MOST_KEPT && receivedBytes <= MOST_BYTES_KEPT)) {
            kept.add(message);
        }
        if (mismatch == null && expected.checksResponses()) {
            try {
                check(ProtoJson.decode(rpc.responseType(), message));
            } catch (UncheckedIOException e) {
                mismatch = new Problem(ErrorKind.PROTOCOL, String.valueOf(e.getMessage()));
            }
        }
    }

    private void check(Message message) {
        List<Fragment> fragments = expected.fragments();
        if (expected.inOrder()) {
            fragmentsFound += fragmentsFound < fragments.size()
                            && fragments.get(fragmentsFound).isIn(message)
                    ? 1
                    : 0;
        } else if (fragments.get(0).isIn(message)) {
            fragmentsFound = 1;
        } else {
            String which = rpc.streamsResponses() ? "Message " + received : "The response";
            mismatch = new Problem(ErrorKind.ASSERTION, which + " lacks " + fragments.get(0) + ": " + shown(message));
        }
    }

    private String shown(Message message) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(rpc.json().print(message)), SHOWN)
                + rpc.json().whyUnreadable(message).map(why -> " " + why).orElse("");
    }

    private Message error() {
        com.google.rpc.Status.Builder error = com.google.rpc.Status.newBuilder();
        byte[] details = ending == null ? null : ending.trailers().get(DETAILS);
        try {
            error.mergeFrom(details == null ? new byte[0] : details);
        } catch (InvalidProtocolBufferException notAStatus) {
            // The trailer is still there to be seen, in Base64.
            error.clear();
        }
        return error.setCode(status().getCode().value()).setMessage(message()).build();
    }

    private static Optional<Problem> wrong(String message) {
        return Optional.of(new Problem(ErrorKind.ASSERTION, message));
    }

    private static ErrorKind kindOf(Status status) {
        if (status.getCode() == Status.Code.DEADLINE_EXCEEDED) {
            return ErrorKind.TIMEOUT;
        }
        if (status.getCause() != null) {
            return ErrorKind.of(status.getCause());
        }
        return StringUtils.startsWith(status.getDescription(), "Network closed")
                ? ErrorKind.CONNECTION_RESET
                : ErrorKind.STATUS;
    }
}
