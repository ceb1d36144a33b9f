package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopic;
import com.hivemq.client.mqtt.mqtt5.Mqtt5ClientConnectionConfig.RestrictionsForClient;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5DisconnectReasonCode;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5PublishResult;
import dev.proofload.mqtt.accounting.Accounting;
import dev.proofload.mqtt.accounting.Counts;
import dev.proofload.mqtt.accounting.ExpectedMessages;
import dev.proofload.mqtt.accounting.Message;
import dev.proofload.mqtt.accounting.Stamper;
import dev.proofload.results.ErrorKind;
import io.reactivex.SingleObserver;
import io.reactivex.disposables.Disposable;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One connection's publishes, inside a window that bounds memory when the broker is slower than the publisher. One
 * thread at a time publishes; results come on the connection's event loop.
 */
public final class Outbox {
    /** In messages, each of which counts once more for every {@value #BYTES_PER_PLACE} bytes: about a megabyte. */
    private static final int WINDOW = 256;

    private static final int NARROWEST_WINDOW = 4;
    private static final int BYTES_PER_PLACE = 4096;
    /** More than a stamp and a packet's fixed parts take. */
    private static final int PACKET_OVERHEAD = 256;

    private final HiveClient client;
    private final ConnectionSettings settings;
    private final Counts counts;
    private final Stamper stamper;
    private final Semaphore window = new Semaphore(WINDOW);
    private final Queue<Outcome> waiting = new ConcurrentLinkedQueue<>();
    private volatile int capacity = WINDOW;

    Outbox(HiveClient client, ConnectionSettings settings, ExpectedMessages expectedMessages) {
        this.client = client;
        this.settings = settings;
        this.counts = expectedMessages.counts;
        this.stamper = new Stamper(expectedMessages);
    }

    /** Before the first publish: narrows the window so that this many connections hold a quarter of the heap at most. */
    public void shareHeapAmong(int connections) {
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
    public CompletableFuture<Acknowledgement> publish(
            Message message, @Nullable MqttTopic responseTopic, @Nullable ByteBuffer correlation) {
        RestrictionsForClient broker = client.broker();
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
        Stamper.Entered entered = stamper.enter(message);
        boolean answered = message.qos() != MqttQos.AT_MOST_ONCE || (broker != null && mayBeTooLarge(message, broker));
        Outcome outcome = new Outcome(places, message.accounting(), entered.withdraw(), answered);
        if (answered) {
            waiting.add(outcome);
        } else {
            outcome.complete(Acknowledgement.SENT);
        }
        client.publish(message, entered, responseTopic, correlation).subscribe(outcome);
        return outcome;
    }

    /** The library would hold a persistent session's publishes until it is resumed. */
    void failWaiting(MqttFailure loss) {
        waiting.forEach(outcome -> outcome.completeExceptionally(loss));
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

    private static @Nullable MqttFailure beyondLimits(Message message, RestrictionsForClient broker) {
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
    private static boolean mayBeTooLarge(Message message, RestrictionsForClient broker) {
        long size = message.size() + HiveClient.headerBytes(message);
        return size + PACKET_OVERHEAD > broker.getSendMaximumPacketSize();
    }

    /** It does its own accounting as it completes, which costs a message less than a dependent stage would. */
    private final class Outcome extends CompletableFuture<Acknowledgement>
            implements SingleObserver<Mqtt5PublishResult> {
        private final int places;
        private final Accounting accounting;
        private final Runnable withdraw;
        private final boolean answered;

        Outcome(int places, Accounting accounting, Runnable withdraw, boolean answered) {
            this.places = places;
            this.accounting = accounting;
            this.withdraw = withdraw;
            this.answered = answered;
        }

        @Override
        public boolean complete(Acknowledgement answer) {
            boolean first = super.complete(answer);
            if (first) {
                waiting.remove(this);
                counts.countPublished(accounting);
            }
            return first;
        }

        @Override
        public boolean completeExceptionally(Throwable failure) {
            boolean first = super.completeExceptionally(failure);
            if (first) {
                waiting.remove(this);
                withdraw.run();
            }
            return first;
        }

        @Override
        public boolean cancel(boolean unused) {
            return completeExceptionally(new CancellationException()) || isCancelled();
        }

        @Override
        public void onSubscribe(Disposable unused) {}

        @Override
        public void onSuccess(Mqtt5PublishResult sent) {
            window.release(places);
            if (sent instanceof Mqtt5PublishResult.Mqtt5Qos1Result acknowledged) {
                complete(Acknowledgement.of("PUBACK", acknowledged.getPubAck().getReasonCode()));
            } else if (sent instanceof Mqtt5PublishResult.Mqtt5Qos2Result acknowledged) {
                complete(Acknowledgement.of("PUBREC", acknowledged.getPubRec().getReasonCode()));
            } else {
                complete(Acknowledgement.SENT);
            }
        }

        @Override
        public void onError(Throwable failure) {
            if (!answered) {
                withdraw.run();
            }
            completeExceptionally(failure);
            window.release(places);
        }
    }
}
