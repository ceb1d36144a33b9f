package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.datatypes.Mqtt5UserProperties;
import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.accounting.Stamp;
import dev.proofload.net.LoopbackServer;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.run.RunContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Connects, subscribes and publishes to a broker inside this JVM, in a run of its own that is never judged. */
public final class MqttWarmStart {
    private static final String TOPIC = "t";
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final int CONNECT = 0x10;
    private static final int CONNACK = 0x20;
    private static final int PUBLISH_AT_LEAST_ONCE = 0x32;
    private static final int PUBACK = 0x40;
    private static final int SUBSCRIBE = 0x82;
    private static final int SUBACK = 0x90;
    private static final int DISCONNECT = 0xe0;

    private MqttWarmStart() {}

    public static void run() throws IOException, InterruptedException {
        RunContext apart = RunContext.unjudged();
        try (Clients clients = Clients.of(apart)) {
            exchange(clients, false);
            exchange(clients, true);
        } finally {
            apart.recorder().close();
        }
    }

    private static void exchange(Clients clients, boolean version5) throws IOException, InterruptedException {
        try (LoopbackServer broker = new LoopbackServer((in, out) -> serve(in, out, version5))) {
            BrokerUrl url = new BrokerUrl("tcp", LoopbackServer.HOST, broker.port(), "");
            UserClient client = new UserClient(
                    clients,
                    new NetworkFaults(),
                    new ConnectionSettings(
                            url,
                            version5,
                            clients.newClientId(),
                            Optional.empty(),
                            60,
                            Optional.empty(),
                            Optional.empty(),
                            TlsSettings.DEFAULT,
                            TIMEOUT));
            long deadline = System.nanoTime() + TIMEOUT.toNanos();
            client.connect(deadline);
            client.subscribe(MqttTopicFilter.of(TOPIC), MqttQos.AT_LEAST_ONCE, deadline);
            byte[] payload = Message.filler(Stamp.SMALLEST_PAYLOAD, Accounting.PAYLOAD);
            for (MqttQos qos : List.of(MqttQos.AT_MOST_ONCE, MqttQos.AT_LEAST_ONCE)) {
                client.publish(
                        new Message(
                                MqttTopic.of(TOPIC), payload, qos, false, Mqtt5UserProperties.of(), Accounting.PAYLOAD),
                        deadline);
            }
            client.receive(Optional.empty(), deadline);
            client.disconnect(false, deadline);
        }
    }

    /** Every packet here is under 128 bytes, so its length takes one. MQTT 5 adds an empty list of properties. */
    private static void serve(InputStream in, OutputStream out, boolean version5) throws IOException {
        for (int type = in.read(); type >= 0 && type != DISCONNECT; type = in.read()) {
            byte[] body = in.readNBytes(Math.max(0, in.read()));
            switch (type) {
                case CONNECT -> send(out, CONNACK, new byte[version5 ? 3 : 2]);
                case SUBSCRIBE ->
                    send(
                            out,
                            SUBACK,
                            version5 ? new byte[] {body[0], body[1], 0, 1} : new byte[] {body[0], body[1], 1});
                case PUBLISH_AT_LEAST_ONCE -> {
                    int id = Short.BYTES + TOPIC.length();
                    send(out, PUBACK, new byte[] {body[id], body[id + 1]});
                    send(out, type, body);
                }
                default -> {}
            }
        }
    }

    private static void send(OutputStream out, int type, byte[] body) throws IOException {
        out.write(new byte[] {(byte) type, (byte) body.length});
        out.write(body);
    }
}
