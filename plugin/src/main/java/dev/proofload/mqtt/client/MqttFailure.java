package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.datatypes.MqttUtf8String;
import com.hivemq.client.mqtt.exceptions.MqttEncodeException;
import com.hivemq.client.mqtt.mqtt3.message.connect.connack.Mqtt3ConnAckReturnCode;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5ConnAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5DisconnectException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubAckException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5PubRecException;
import com.hivemq.client.mqtt.mqtt5.exceptions.Mqtt5SubAckException;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAck;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5Disconnect;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5DisconnectReasonCode;
import dev.proofload.results.ErrorKind;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Why an operation failed. The code is MQTT's own where the broker gave one, and otherwise the kind's name. */
public final class MqttFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorKind kind;
    private final String code;

    public MqttFailure(ErrorKind kind, String message) {
        this(kind, kind.toString(), message);
    }

    private MqttFailure(ErrorKind kind, String code, String message) {
        super(message, null, false, false);
        this.kind = kind;
        this.code = code;
    }

    static MqttFailure refused(Acknowledgement answer) {
        return new MqttFailure(ErrorKind.STATUS, answer.code(), answer.text());
    }

    /** A client never goes to the other server, since the load is meant for this one. */
    private static MqttFailure refused(
            Acknowledgement answer, Optional<MqttUtf8String> reason, Optional<MqttUtf8String> server) {
        return refused(new Acknowledgement(
                answer.code(),
                answer.text()
                        + reason.map(text -> ": " + text).orElse("")
                        + server.map(other -> " (it refers clients to " + other + ")")
                                .orElse("")));
    }

    /** What the broker announced that it would refuse, and so was not sent. */
    static MqttFailure beyondLimit(Mqtt5DisconnectReasonCode reason, String detail) {
        return new MqttFailure(ErrorKind.STATUS, String.valueOf(reason.getCode()), reason + ": " + detail);
    }

    static MqttFailure timeout(String awaited, Duration timeout) {
        return new MqttFailure(ErrorKind.TIMEOUT, "No " + awaited + " within " + timeout.toMillis() + " ms");
    }

    /** {@code awaited} is what did not come if the failure is a timeout. */
    public static MqttFailure of(Throwable failure, String awaited, ConnectionSettings settings) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            MqttFailure known = cause instanceof TimeoutException
                    ? timeout(awaited, settings.timeout())
                    : ofReason(cause, settings.version5());
            if (known != null) {
                return known;
            }
        }
        ErrorKind kind = ErrorKind.of(failure);
        return new MqttFailure(kind, settings.url() + ": " + ExceptionUtils.getRootCauseMessage(failure));
    }

    private static @Nullable MqttFailure ofReason(Throwable cause, boolean version5) {
        if (cause instanceof MqttFailure ours) {
            return ours;
        } else if (cause instanceof Mqtt5ConnAckException e) {
            if (version5) {
                Mqtt5ConnAck ack = e.getMqttMessage();
                return refused(
                        Acknowledgement.of("CONNACK", ack.getReasonCode()),
                        ack.getReasonString(),
                        ack.getServerReference());
            }
            Mqtt3ConnAckReturnCode code = HiveClient.returnCode(e.getMqttMessage());
            return refused(new Acknowledgement(String.valueOf(code.getCode()), "CONNACK " + code));
        } else if (cause instanceof Mqtt5SubAckException e) {
            return refused(
                    version5
                            ? Acknowledgement.of(
                                    "SUBACK",
                                    e.getMqttMessage().getReasonCodes().get(0))
                            : new Acknowledgement("128", "SUBACK FAILURE"));
        } else if (cause instanceof Mqtt5PubAckException e) {
            return refused(Acknowledgement.of("PUBACK", e.getMqttMessage().getReasonCode()));
        } else if (cause instanceof Mqtt5PubRecException e) {
            return refused(Acknowledgement.of("PUBREC", e.getMqttMessage().getReasonCode()));
        } else if (cause instanceof Mqtt5DisconnectException e) {
            Mqtt5Disconnect end = e.getMqttMessage();
            return refused(
                    Acknowledgement.of("DISCONNECT", end.getReasonCode()),
                    end.getReasonString(),
                    end.getServerReference());
        } else if (cause instanceof MqttEncodeException) {
            return beyondLimit(Mqtt5DisconnectReasonCode.PACKET_TOO_LARGE, String.valueOf(cause.getMessage()));
        }
        return null;
    }

    MqttFailure asLoss() {
        return new MqttFailure(kind, code, "The connection was lost. " + getMessage());
    }

    public ErrorKind kind() {
        return kind;
    }

    public String code() {
        return code;
    }

    public String text() {
        return String.valueOf(getMessage());
    }
}
