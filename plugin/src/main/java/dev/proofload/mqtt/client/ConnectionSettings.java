package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.MqttClientTransportConfig;
import com.hivemq.client.mqtt.MqttClientTransportConfigBuilder;
import com.hivemq.client.mqtt.MqttWebSocketConfig;
import com.hivemq.client.mqtt.mqtt5.message.auth.Mqtt5SimpleAuth;
import com.hivemq.client.mqtt.mqtt5.message.auth.Mqtt5SimpleAuthBuilder;
import com.hivemq.client.mqtt.mqtt5.message.connect.Mqtt5Connect;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAck;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.settings.Account;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;

/**
 * One client's settings, and the library's objects for them. Immutable.
 *
 * @param sessionExpiry how long a session outlives its connection; empty for a clean session
 */
public record ConnectionSettings(
        BrokerUrl url,
        boolean version5,
        String clientId,
        Optional<Account> account,
        int keepAliveSeconds,
        Optional<Duration> sessionExpiry,
        Optional<Message> will,
        TlsSettings tls,
        Duration timeout) {

    MqttClientTransportConfig transport(Clients clients) {
        long millis = timeout.toMillis();
        MqttClientTransportConfigBuilder transport = MqttClientTransportConfig.builder()
                .serverAddress(InetSocketAddress.createUnresolved(url.host(), url.port()))
                .socketConnectTimeout(millis, TimeUnit.MILLISECONDS)
                .mqttConnectTimeout(millis, TimeUnit.MILLISECONDS);
        if (url.isSecure()) {
            transport = transport.sslConfig(clients.ssl(tls)
                    .extend()
                    .handshakeTimeout(millis, TimeUnit.MILLISECONDS)
                    .build());
        }
        if (url.isWebSocket()) {
            transport = transport.webSocketConfig(MqttWebSocketConfig.builder()
                    .serverPath(StringUtils.substringBefore(url.path(), "?"))
                    .queryString(StringUtils.substringAfter(url.path(), "?"))
                    .handshakeTimeout(millis, TimeUnit.MILLISECONDS)
                    .build());
        }
        return transport.build();
    }

    /** How long the broker that sent this has to keep the session of a client that is away. */
    Duration sessionKeptFor(Mqtt5ConnAck ack) {
        // A clean start ends the session, however long the broker would have kept it.
        return Duration.ofSeconds(
                sessionExpiry.isEmpty() ? 0 : ack.getSessionExpiryInterval().orElse(expirySeconds()));
    }

    /** Where the broker's answer replaced what the plan asked for. The client follows it. */
    List<String> overriddenBy(Mqtt5ConnAck ack) {
        List<String> changes = new ArrayList<>();
        long kept = sessionKeptFor(ack).toSeconds();
        if (kept != expirySeconds()) {
            changes.add("a session expiry of " + kept + " s in place of " + expirySeconds() + " s");
        }
        int keepAlive = ack.getServerKeepAlive().orElse(keepAliveSeconds);
        if (keepAlive != keepAliveSeconds) {
            changes.add("a keep-alive of " + keepAlive + " s in place of " + keepAliveSeconds + " s");
        }
        if (ack.getAssignedClientIdentifier()
                .filter(id -> !id.toString().equals(clientId))
                .isPresent()) {
            changes.add("a client id of its own");
        }
        return changes;
    }

    private long expirySeconds() {
        return sessionExpiry
                .map(time -> version5 ? time.toSeconds() : Mqtt5Connect.NO_SESSION_EXPIRY)
                .orElse(0L);
    }

    Mqtt5Connect connectPacket() {
        return Mqtt5Connect.builder()
                .keepAlive(keepAliveSeconds)
                .cleanStart(sessionExpiry.isEmpty())
                .sessionExpiryInterval(expirySeconds())
                .simpleAuth(account.map(ConnectionSettings::auth).orElse(null))
                .willPublish(will.map(message -> Mqtt5Publish.builder()
                                .topic(message.topic())
                                .payload(message.payload().bytes)
                                .qos(message.qos())
                                .retain(message.retain())
                                .build())
                        .orElse(null))
                .build();
    }

    private static Mqtt5SimpleAuth auth(Account account) {
        Mqtt5SimpleAuthBuilder.Complete named = Mqtt5SimpleAuth.builder().username(account.username());
        return (account.password().isEmpty()
                        ? named
                        : named.password(account.password().getBytes(StandardCharsets.UTF_8)))
                .build();
    }
}
