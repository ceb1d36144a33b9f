package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.net.fault.NetworkFaults;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One user's client, whose calls block that user's thread until a deadline on {@link System#nanoTime}, and throw
 * {@link MqttFailure}. A lost connection fails one call; the next backs off and connects again.
 */
public final class UserClient implements Connection.Listener {
    /** Labels a loss that came after the user's last sample. */
    private static final String CLOSING = "MQTT connection closing";

    private final Clients clients;
    private final NetworkFaults faults;
    private final Connection connection;
    private final Inbox inbox;
    private final AtomicReference<MqttFailure> unreportedLoss = new AtomicReference<>();
    private volatile boolean retired;
    private boolean ready;
    private boolean failing;

    public UserClient(Clients clients, NetworkFaults faults, ConnectionSettings settings) {
        this.faults = faults;
        this.clients = clients;
        this.inbox = new Inbox(clients.expectedMessages.counts);
        this.connection = clients.open(settings, faults, this);
    }

    /** Retires this client for one with other settings, such as a new password, which goes on with its back-off. */
    public UserClient replacedWith(ConnectionSettings settings) {
        UserClient next = new UserClient(clients, faults, settings);
        next.unreportedLoss.set(unreportedLoss.getAndSet(null));
        next.failing = failing;
        if (failing || next.unreportedLoss.get() != null) {
            next.connection.goOnFrom(connection);
        }
        retire();
        return next;
    }

    public ConnectionSettings settings() {
        return connection.settings;
    }

    public boolean isConnected() {
        return ready && connection.isUp() && unreportedLoss.get() == null;
    }

    /** Waits if the last attempt failed, so that a broker that is down is not hammered. */
    public void backOff() throws InterruptedException {
        if (failing) {
            TimeUnit.NANOSECONDS.sleep(connection.backOffNanos());
        }
    }

    public Acknowledgement connect(long deadline) throws InterruptedException {
        ready = false;
        failing = true;
        reportLoss();
        Acknowledgement answer = await(connection.connect(), "CONNACK", deadline);
        ready = true;
        failing = false;
        return answer;
    }

    public Acknowledgement publish(Message message, long deadline) throws InterruptedException {
        return publish(message, null, null, deadline);
    }

    public Acknowledgement subscribe(MqttTopicFilter filter, MqttQos qos, long deadline) throws InterruptedException {
        return await(connection.subscribe(filter, qos), "SUBACK", deadline);
    }

    public void unsubscribe(MqttTopicFilter filter) {
        connection.unsubscribe(filter);
    }

    public boolean isSubscribedTo(MqttTopicFilter filter) {
        return connection.wants(filter);
    }

    public Delivery receive(Optional<MqttTopicFilter> filter, long deadline) throws InterruptedException {
        return await(
                inbox.take(delivery -> filter.isEmpty()
                        || filter.get().matches(delivery.message().getTopic())),
                "message" + filter.map(given -> " on " + given).orElse(""),
                deadline);
    }

    /** A reply comes after the request, on its topic, holds the text, and has its correlation data if it has any. */
    public Delivery request(Message message, MqttTopic replyTopic, String text, long deadline)
            throws InterruptedException {
        ByteBuffer correlation = ByteBuffer.wrap(UUID.randomUUID().toString().getBytes(StandardCharsets.US_ASCII));
        CompletableFuture<Delivery> reply = inbox.next(delivery -> {
            Mqtt5Publish arrived = delivery.message();
            return !arrived.isRetain()
                    && arrived.getTopic().equals(replyTopic)
                    && arrived.getCorrelationData().map(correlation::equals).orElse(true)
                    && new String(delivery.payload(), StandardCharsets.UTF_8).contains(text);
        });
        try {
            publish(message, replyTopic, correlation.duplicate(), deadline);
            return await(reply, "reply on " + replyTopic + (text.isEmpty() ? "" : " with \"" + text + '"'), deadline);
        } finally {
            reply.cancel(false);
        }
    }

    /** Sends what is queued first. */
    public Acknowledgement disconnect(boolean abrupt, long deadline) throws InterruptedException {
        ready = false;
        reportLoss();
        if (connection.isUp()) {
            connection.outbox.awaitEmpty(deadline - System.nanoTime());
        }
        return await(connection.disconnect(abrupt), "end of the connection", deadline);
    }

    /** Does not wait: the connection closes once what is on its way has been sent and has arrived. */
    public void retire() {
        retired = true;
        reportLossInBackground();
        clients.retire(connection);
    }

    @Override
    public void arrived(Mqtt5Publish message, long latencyMicros) {
        if (!retired) {
            inbox.add(new Delivery(message, latencyMicros));
        }
    }

    @Override
    public void lost(MqttFailure failure) {
        unreportedLoss.set(failure);
        inbox.failWaiting(failure);
        if (retired) {
            reportLossInBackground();
        }
    }

    private Acknowledgement publish(
            Message message, @Nullable MqttTopic replyTopic, @Nullable ByteBuffer correlation, long deadline)
            throws InterruptedException {
        connection.outbox.awaitRoom(message, deadline - System.nanoTime());
        reportLoss();
        return await(
                connection.outbox.publish(message, replyTopic, correlation),
                message.qos() == MqttQos.EXACTLY_ONCE ? "PUBCOMP" : "PUBACK",
                deadline);
    }

    private <T> T await(CompletableFuture<T> result, String awaited, long deadline) throws InterruptedException {
        try {
            return result.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException | TimeoutException e) {
            if (result.cancel(false) || result.isCompletedExceptionally()) {
                reportLoss();
                throw MqttFailure.of(e, awaited, settings());
            }
            return result.join();
        } catch (InterruptedException e) {
            result.cancel(false);
            throw e;
        }
    }

    private void reportLoss() {
        MqttFailure loss = unreportedLoss.getAndSet(null);
        if (loss != null) {
            ready = false;
            failing = true;
            throw loss;
        }
    }

    private void reportLossInBackground() {
        MqttFailure loss = unreportedLoss.getAndSet(null);
        if (loss != null) {
            clients.failInBackground(CLOSING, 0, loss);
        }
    }
}
