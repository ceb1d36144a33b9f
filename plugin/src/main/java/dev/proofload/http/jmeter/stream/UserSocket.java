package dev.proofload.http.jmeter.stream;

import dev.proofload.http.jmeter.HttpResult;
import dev.proofload.http.stream.SocketMessages;
import dev.proofload.http.stream.WebSocketSection;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.net.NetFailure;
import dev.proofload.net.client.WebSocket;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.recorder.FaultRecorder;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/** A WebSocket that one user has opened, which its steps find by name. For that user's thread. */
final class UserSocket {
    static final Field<String> NAME = Field.of(
            "connection", "Connection", "A name, for a user who has several WebSockets open.", "", String::strip);

    private final WebSocket socket;
    private final SocketMessages messages;
    private final Meters meters;
    private final FaultRecorder faults;
    private final long openedMillis = System.currentTimeMillis();
    private final Meters.Counter sent;
    private final Meters.Timer roundTrip;
    private OptionalLong unansweredSince = OptionalLong.empty();
    /** Whether a step has seen the end, or has caused it. */
    private boolean accountedFor;

    UserSocket(WebSocket socket, SocketMessages messages, Meters meters, FaultRecorder faults) {
        this.faults = faults;
        this.socket = socket;
        this.messages = messages;
        this.meters = meters;
        sent = meters.counter(WebSocketSection.SENT);
        roundTrip = meters.timer(WebSocketSection.ROUND_TRIP);
        meters.counter(WebSocketSection.OPENED).increment();
    }

    /** The calling user's, by name. One that has ended stays until it is closed or opened again. */
    static Map<String, UserSocket> ofCaller() {
        return sockets().byName();
    }

    /** The calling user's Connects whose latest attempt failed, by the name of their WebSocket. */
    static Map<String, PreciseResult> failedConnects() {
        return sockets().failedConnects();
    }

    /** A step on a WebSocket that could not be opened fails as its Connect did, so that a fault excuses both or neither. */
    static @Nullable PreciseResult unopened(String name, Supplier<PreciseResult> step) {
        PreciseResult connect = failedConnects().get(name);
        return connect == null
                ? null
                : step.get()
                        .fail(
                                connect.errorKind().orElseThrow(),
                                connect.getResponseCode(),
                                "The WebSocket could not be opened. " + connect.getResponseMessage());
    }

    private static Sockets sockets() {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        if (variables.getObject(Sockets.VARIABLE) instanceof Sockets known) {
            return known;
        }
        Sockets sockets = new Sockets(new HashMap<>(), new HashMap<>());
        variables.putObject(Sockets.VARIABLE, sockets);
        return sockets;
    }

    private record Sockets(Map<String, UserSocket> byName, Map<String, PreciseResult> failedConnects) {
        static final String VARIABLE = "proofload.webSockets";
    }

    /** Throws {@link BadInputException} when the user has none of that name. */
    static UserSocket named(String name) {
        UserSocket socket = ofCaller().get(name);
        if (socket == null) {
            throw new BadInputException("this user has no WebSocket" + (name.isEmpty() ? "" : " named \"" + name + '"')
                    + " open. A WebSocket Connect must succeed before this step.");
        }
        return socket;
    }

    WebSocket socket() {
        return socket;
    }

    SocketMessages messages() {
        return messages;
    }

    void sentAt(long time) {
        sent.increment();
        unansweredSince = OptionalLong.of(time);
    }

    /** A message that was there before the last send is no answer to it. */
    void awaited(SocketMessages.Message message) {
        if (unansweredSince.isPresent() && message.arrivedAt() - unansweredSince.getAsLong() > 0) {
            roundTrip.recordNanos(message.arrivedAt() - unansweredSince.getAsLong());
            unansweredSince = OptionalLong.empty();
        }
    }

    /** Fails a step that met the socket's end. */
    PreciseResult ended(PreciseResult result, SocketMessages.End end) {
        NetFailure failure = end.failure();
        accountedFor = true;
        return failure != null
                ? HttpResult.fail(result, failure)
                : result.fail(ErrorKind.CONNECTION_RESET, Integer.toString(end.code()), end.describe());
    }

    void close(int code, String reason) {
        accountedFor = true;
        socket.close(code, reason);
    }

    /** For a socket that no step closed. */
    void discard() {
        SocketMessages.End end = messages.end();
        if (!accountedFor && end != null && !end.isNormal() && !faults.excusesStream(openedMillis)) {
            meters.counter(WebSocketSection.BROKEN).increment();
        }
        close(WebSocket.NORMAL_CLOSURE, "");
    }
}
