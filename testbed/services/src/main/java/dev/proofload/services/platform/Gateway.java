package dev.proofload.services.platform;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/** Posts each reading that sensors publish to the HTTP server, one at a time. The broker queues the rest. */
final class Gateway {
    private static final int TIMEOUT_MILLIS = 30_000;

    private Gateway() {}

    static void start(int mqttPort, int httpPort) throws MqttException {
        MqttClient client = new MqttClient("tcp://127.0.0.1:" + mqttPort, "gateway", new MemoryPersistence());
        client.connect();
        URI server = URI.create("http://127.0.0.1:" + httpPort + "/");
        client.subscribe("sensor/temperature/+", 1, (topic, message) -> post(server, message.getPayload()));
    }

    private static void post(URI server, byte[] reading) {
        try {
            HttpURLConnection connection = (HttpURLConnection) server.toURL().openConnection();
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setDoOutput(true);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(reading);
            }
            try (InputStream in = connection.getInputStream()) {
                in.readAllBytes();
            }
        } catch (IOException e) {
            System.err.println("A reading was dropped: " + e);
        }
    }
}
