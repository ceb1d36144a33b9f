package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.mqtt5.message.Mqtt5ReasonCode;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The broker's yes: its reason code in decimal, and the packet with the code's name. */
public record Acknowledgement(String code, String text) {
    /** Nothing answers a publish at QoS 0. */
    static final Acknowledgement SENT = new Acknowledgement("0", "Sent");

    private static final Map<Enum<?>, Acknowledgement> KNOWN = new ConcurrentHashMap<>();

    static <C extends Enum<C> & Mqtt5ReasonCode> Acknowledgement of(String packet, C reason) {
        return KNOWN.computeIfAbsent(
                reason, absent -> new Acknowledgement(String.valueOf(reason.getCode()), packet + " " + reason));
    }
}
