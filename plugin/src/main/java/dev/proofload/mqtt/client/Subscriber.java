package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A subscriber without a user. It only accounts for what arrives, and reconnects by itself on its event loop. */
public final class Subscriber implements Connection.Listener {
    private final Clients clients;
    private final String label;
    private final Connection connection;

    /** Its failures are recorded as background samples with this label. */
    public Subscriber(
            Clients clients, String label, ConnectionSettings settings, List<MqttTopicFilter> filters, MqttQos qos) {
        this.clients = clients;
        this.label = label;
        this.connection = clients.openForSubscriber(settings, this);
        filters.forEach(filter -> connection.want(filter, qos));
    }

    /** Completes, within the timeout, when the subscriptions are confirmed or the first attempt has failed. */
    public CompletableFuture<Boolean> start() {
        long start = System.nanoTime();
        return connection
                .connect()
                .orTimeout(connection.settings.timeout().toMillis(), TimeUnit.MILLISECONDS)
                .handle((answer, failure) -> {
                    if (failure != null) {
                        retryAfter(
                                System.nanoTime() - start,
                                MqttFailure.of(failure, "CONNACK and SUBACK", connection.settings));
                    }
                    return failure == null;
                });
    }

    @Override
    public void lost(MqttFailure failure) {
        retryAfter(0, failure);
    }

    private void retryAfter(long nanos, MqttFailure failure) {
        clients.failInBackground(label, nanos, failure);
        connection.later(connection.backOffNanos(), () -> {
            var unused = start();
        });
    }
}
