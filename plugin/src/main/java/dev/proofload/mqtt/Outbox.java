package dev.proofload.mqtt;

import com.hivemq.client.internal.mqtt.MqttClientConfig;
import com.hivemq.client.internal.mqtt.MqttClientConnectionConfig;
import com.hivemq.client.internal.mqtt.datatypes.MqttTopicImpl;
import com.hivemq.client.internal.mqtt.datatypes.MqttUserPropertiesImpl;
import com.hivemq.client.internal.mqtt.handler.publish.outgoing.MqttAckSingle;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5DisconnectReasonCode;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishResult;
import dev.proofload.results.ErrorKind;
import io.reactivex.SingleObserver;
import io.reactivex.disposables.Disposable;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One connection's publishes, inside a window that bounds memory when the broker is slower than the publisher. One
 * thread at a time publishes; results come on the connection's event loop.
 */
final class Outbox {
    /** In messages, each of which counts once more for every {@value #BYTES_PER_PLACE} bytes: about a megabyte. */
    private static final int WINDOW = 256;

    private static final int NARROWEST_WINDOW = 4;
    private static final int BYTES_PER_PLACE = 4096;
    /** More than a stamp and a packet's fixed parts take. */
    private static final int PACKET_OVERHEAD = 256;

    private final MqttClientConfig client;
    private final ConnectionSettings settings;
    private final Counts counts;
    private final Stamper stamper;
    private final Semaphore window = new Semaphore(WINDOW);
    private final Set<Outcome> waiting = ConcurrentHashMap.newKeySet(1);
    private volatile int capacity = WINDOW;

    Outbox(MqttClientConfig client, ConnectionSettings settings, Ledger ledger) {
        this.client = client;
        this.settings = settings;
        this.counts = ledger.counts;
        this.stamper = new Stamper(ledger);
    }

    /** Before the first publish: narrows the window so that this many connections hold a quarter of the heap at most. */
    void shareHeapAmong(int connections) {
        long places = Runtime.getRuntime().maxMemory() / 4 / BYTES_PER_PLACE / connections;
        capacity = (int) Math.max(NARROWEST_WINDOW, Math.min(WINDOW, places));
        window.acquireUninterruptibly(WINDOW - capacity);
    }

    /** A full window is left to half empty, so that its publisher is not woken for each message. */
    void awaitRoom(Message message, long nanos) throws InterruptedException {
        int places = places(message);
        if (window.availablePermits() < places) {
            awaitPlaces(Math.max(places, capacity / 2), nanos);
        }
    }

    void awaitEmpty(long nanos) throws InterruptedException {
        awaitPlaces(capacity, nanos);
    }

    private void awaitPlaces(int places, long nanos) throws InterruptedException {
        if (!window.tryAcquire(places, nanos, TimeUnit.NANOSECONDS)) {
            throw MqttFailure.timeout("room to send", settings.timeout());
        }
        window.release(places);
    }

    /** Never blocks. At QoS 0 it is done once it is queued. Completing the result with a failure gives up on it. */
    CompletableFuture<Answer> publish(
            Message message, @Nullable MqttTopic responseTopic, @Nullable ByteBuffer correlation) {
        MqttClientConnectionConfig broker = client.getRawConnectionConfig();
        MqttFailure obstacle = broker == null
                ? new MqttFailure(ErrorKind.CONNECTION_RESET, "Not connected to " + settings.url())
                : beyondLimits(message, broker);
        int places = places(message);
        if (obstacle != null || !window.tryAcquire(places)) {
            return CompletableFuture.failedFuture(
                    obstacle != null
                            ? obstacle
                            : new MqttFailure(
                                    ErrorKind.TIMEOUT,
                                    "No room to send: the broker has not taken the earlier messages"));
        }
        Stamper.Entered entered = stamper.enter(message, responseTopic, correlation);
        CompletableFuture<Answer> result = new CompletableFuture<>();
        boolean answered = message.qos() != MqttQos.AT_MOST_ONCE || (broker != null && mayBeTooLarge(message, broker));
        Outcome outcome = new Outcome(result, places, answered ? null : entered.withdraw());
        if (answered) {
            waiting.add(outcome);
            var unused = result.whenComplete((answer, failure) -> {
                waiting.remove(outcome);
                if (failure == null) {
                    counts.countPublished(message.accounting());
                } else {
                    entered.withdraw().run();
                }
            });
        } else {
            counts.countPublished(message.accounting());
            result.complete(Answer.SENT);
        }
        new MqttAckSingle(client, entered.packet()).subscribe(outcome);
        return result;
    }

    /** The library would hold a persistent session's publishes until it is resumed. */
    void failWaiting(MqttFailure loss) {
        waiting.forEach(outcome -> outcome.result.completeExceptionally(loss));
    }

    boolean isBusy() {
        return window.availablePermits() < capacity;
    }

    int publisher() {
        return stamper.id;
    }

    private int places(Message message) {
        return Math.min(capacity, 1 + message.size() / BYTES_PER_PLACE);
    }

    private static @Nullable MqttFailure beyondLimits(Message message, MqttClientConnectionConfig broker) {
        if (message.qos().getCode() > broker.getMaximumQos().getCode()) {
            return MqttFailure.beyondLimit(
                    Mqtt5DisconnectReasonCode.QOS_NOT_SUPPORTED,
                    "the broker's maximum QoS is " + broker.getMaximumQos().getCode());
        }
        return message.retain() && !broker.isRetainAvailable()
                ? MqttFailure.beyondLimit(
                        Mqtt5DisconnectReasonCode.RETAIN_NOT_SUPPORTED, "the broker retains no messages")
                : null;
    }

    /** Only the library's encoder knows for certain, so such a publish waits for it even at QoS 0. */
    private static boolean mayBeTooLarge(Message message, MqttClientConnectionConfig broker) {
        long size = (long) message.size()
                + ((MqttTopicImpl) message.topic()).encodedLength()
                + ((MqttUserPropertiesImpl) message.properties()).encodedLength();
        return size + PACKET_OVERHEAD > broker.getSendMaximumPacketSize();
    }

    private final class Outcome implements SingleObserver<Mqtt5PublishResult> {
        private final CompletableFuture<Answer> result;
        private final int places;
        private final @Nullable Runnable withdraw;

        Outcome(CompletableFuture<Answer> result, int places, @Nullable Runnable withdraw) {
            this.result = result;
            this.places = places;
            this.withdraw = withdraw;
        }

        @Override
        public void onSubscribe(Disposable unused) {}

        @Override
        public void onSuccess(Mqtt5PublishResult sent) {
            window.release(places);
            if (sent instanceof Mqtt5PublishResult.Mqtt5Qos1Result acknowledged) {
                result.complete(Answer.of("PUBACK", acknowledged.getPubAck().getReasonCode()));
            } else if (sent instanceof Mqtt5PublishResult.Mqtt5Qos2Result acknowledged) {
                result.complete(Answer.of("PUBREC", acknowledged.getPubRec().getReasonCode()));
            } else {
                result.complete(Answer.SENT);
            }
        }

        @Override
        public void onError(Throwable failure) {
            if (withdraw != null) {
                withdraw.run();
            }
            result.completeExceptionally(failure);
            window.release(places);
        }
    }
}
