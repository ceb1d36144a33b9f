package dev.proofload.mqtt.client;

import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.datatypes.MqttTopicFilter;
import com.hivemq.client.mqtt.mqtt5.Mqtt5ClientConnectionConfig.RestrictionsForClient;
import com.hivemq.client.mqtt.mqtt5.message.connect.connack.Mqtt5ConnAck;
import com.hivemq.client.mqtt.mqtt5.message.disconnect.Mqtt5DisconnectReasonCode;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.suback.Mqtt5SubAck;
import com.hivemq.client.mqtt.mqtt5.message.subscribe.suback.Mqtt5SubAckReasonCode;
import dev.proofload.mqtt.accounting.ExpectedMessages;
import dev.proofload.mqtt.accounting.Subscriptions;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.results.ErrorKind;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.reactivex.Single;
import io.reactivex.disposables.Disposable;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One client, over any number of network connections. Any thread may call it and none blocks: its state changes only on
 * its event loop, where the listener is called too. It reconnects only when asked to.
 */
public final class Connection {
    private static final long FIRST_BACK_OFF_MILLIS = 100;
    private static final long LONGEST_BACK_OFF_MILLIS = 5000;
    /** The system would grow it to megabytes, all of which the broker must read before it answers a ping. */
    private static final int SEND_BUFFER_BYTES = 64 * 1024;

    private static final long RETIREMENT_CHECK_MILLIS = 50;

    public interface Listener {
        default void arrived(Mqtt5Publish message, long latencyMicros) {}

        /** Not called when the connection ends as planned. */
        void lost(MqttFailure failure);
    }

    public final ConnectionSettings settings;
    public final Outbox outbox;

    private final Clients clients;
    private final Listener listener;
    private final boolean mainlyListens;
    private final HiveClient client;
    private final EventLoop loop;
    private final Subscriptions subscriptions;
    private final Map<MqttTopicFilter, MqttQos> wanted = new ConcurrentHashMap<>(1);
    private volatile boolean up;
    private volatile int failures;
    private @Nullable CompletableFuture<Acknowledgement> attempt;
    private @Nullable CompletableFuture<Acknowledgement> ending;
    private @Nullable Disposable arrivals;
    private long downSinceNanos;
    private Duration sessionKeptFor = Duration.ZERO;
    private boolean closed;

    Connection(
            Clients clients,
            ConnectionSettings settings,
            boolean mainlyListens,
            NetworkFaults faults,
            Listener listener) {
        this.clients = clients;
        this.settings = settings;
        this.listener = listener;
        this.mainlyListens = mainlyListens;
        client = new HiveClient(
                settings,
                settings.transport(clients),
                clients.executors(mainlyListens),
                faults,
                context -> wentDown(context.getCause()));
        loop = client.acquireEventLoop();
        outbox = new Outbox(client, settings, clients.expectedMessages);
        subscriptions = new Subscriptions(clients.expectedMessages, settings.version5());
    }

    boolean isUp() {
        return up;
    }

    boolean wants(MqttTopicFilter filter) {
        return wanted.containsKey(filter);
    }

    /** From now on, connecting includes this subscription. */
    void want(MqttTopicFilter filter, MqttQos qos) {
        wanted.put(filter, qos);
    }

    /** Before the first attempt: takes over the subscriptions and the back-off of one that has failed. */
    void goOnFrom(Connection failed) {
        wanted.putAll(failed.wanted);
        failures = failed.failures;
    }

    /** How long to wait before the next attempt: doubling, and spread so that clients do not return in step. */
    public long backOffNanos() {
        long millis = Math.min(
                FIRST_BACK_OFF_MILLIS << Math.min(failures, 10),
                Math.min(LONGEST_BACK_OFF_MILLIS, settings.timeout().toMillis() / 2));
        return (long) (TimeUnit.MILLISECONDS.toNanos(millis)
                * ThreadLocalRandom.current().nextDouble(0.5, 1));
    }

    /** Joins an attempt that is under way. Done when the subscriptions that the session lacks are confirmed too. */
    public CompletableFuture<Acknowledgement> connect() {
        return onLoop(() -> {
            CompletableFuture<Acknowledgement> running = attempt;
            if (running == null) {
                CompletableFuture<Acknowledgement> started = new CompletableFuture<>();
                attempt = started;
                start(started);
                return started;
            }
            return running;
        });
    }

    CompletableFuture<Acknowledgement> subscribe(MqttTopicFilter filter, MqttQos qos) {
        return onLoop(() -> sendSubscribe(filter, qos));
    }

    /** Does not wait for the broker's answer. */
    void unsubscribe(MqttTopicFilter filter) {
        wanted.remove(filter);
        loop.execute(() -> {
            var unused = sendUnsubscribe(filter);
        });
    }

    /** An abrupt end closes the socket without DISCONNECT, so the broker publishes the will. */
    CompletableFuture<Acknowledgement> disconnect(boolean abrupt) {
        return onLoop(() -> {
            if (settings.sessionExpiry().isEmpty()) {
                wanted.clear();
            }
            return end(abrupt);
        });
    }

    /** Its user has gone. It expects nothing new, and closes once what is on its way has been sent and has arrived. */
    void retire() {
        loop.execute(() -> {
            subscriptions.stopExpecting();
            closeWhenIdle();
        });
    }

    CompletableFuture<Acknowledgement> close() {
        return onLoop(() -> {
            closed = true;
            if (!up && hasExpired()) {
                subscriptions.sessionExpired();
            }
            subscriptions.sessionEnded();
            // Nobody will return to a background subscriber's session, and the broker would go on filling it.
            Stream<MqttTopicFilter> orphans =
                    mainlyListens && settings.sessionExpiry().isPresent() ? wanted.keySet().stream() : Stream.empty();
            return CompletableFuture.allOf(orphans.map(this::sendUnsubscribe).toArray(CompletableFuture<?>[]::new))
                    .exceptionally(unanswered -> null)
                    .thenCompose(done -> end(false))
                    .whenComplete((answer, failure) -> release());
        });
    }

    /** Runs after what the event loop has been given so far. */
    public void onItsTurn(Runnable action) {
        loop.execute(action);
    }

    void later(long nanos, Runnable action) {
        var unused = loop.schedule(
                () -> {
                    if (!closed) {
                        action.run();
                    }
                },
                nanos,
                TimeUnit.NANOSECONDS);
    }

    private void start(CompletableFuture<Acknowledgement> result) {
        if (arrivals == null) {
            listen();
        }
        var unused = future(client.connect(settings.connectPacket()))
                .thenCompose(this::accepted)
                .whenComplete((answer, failure) -> {
                    failures = failure == null ? 0 : failures + 1;
                    if (failure == null) {
                        result.complete(answer);
                    } else {
                        giveUp(result, failure);
                    }
                });
    }

    /** A connection that lacks its subscriptions is of no use, so it is ended first. */
    private void giveUp(CompletableFuture<Acknowledgement> result, Throwable failure) {
        var unused = end(true).whenComplete((done, ignored) -> {
            attempt = null;
            result.completeExceptionally(failure);
        });
    }

    private CompletableFuture<Acknowledgement> accepted(Mqtt5ConnAck ack) {
        Objects.requireNonNull(client.channel()).config().setOption(ChannelOption.SO_SNDBUF, SEND_BUFFER_BYTES);
        up = true;
        if (closed) {
            throw new MqttFailure(ErrorKind.OTHER, "Closed while connecting");
        }
        if (!ack.isSessionPresent()) {
            if (hasExpired()) {
                subscriptions.sessionExpired();
            } else {
                subscriptions.sessionForgotten();
            }
            subscriptions.sessionEnded();
        }
        sessionKeptFor = settings.sessionKeptFor(ack);
        settings.overriddenBy(ack).forEach(clients::noteOverride);
        subscriptions.setOnline(true);
        Acknowledgement answer =
                new Acknowledgement("0", "CONNACK SUCCESS" + (ack.isSessionPresent() ? ", session present" : ""));
        Stream<CompletableFuture<Acknowledgement>> renewals = subscriptions.isEmpty()
                ? wanted.entrySet().stream().map(entry -> sendSubscribe(entry.getKey(), entry.getValue()))
                : Stream.empty();
        return CompletableFuture.allOf(renewals.toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> answer);
    }

    private boolean hasExpired() {
        return Duration.ofNanos(System.nanoTime() - downSinceNanos).compareTo(sessionKeptFor) >= 0;
    }

    private CompletableFuture<Acknowledgement> sendSubscribe(MqttTopicFilter filter, MqttQos qos) {
        RestrictionsForClient broker = client.broker();
        MqttFailure obstacle = broker == null ? null : beyondLimits(filter, broker);
        if (obstacle != null) {
            return CompletableFuture.failedFuture(obstacle);
        }
        CompletableFuture<Mqtt5SubAck> ack = future(client.subscribe(filter, qos));
        later(
                settings.timeout().toNanos(),
                () -> ack.completeExceptionally(MqttFailure.timeout("SUBACK", settings.timeout())));
        return ack.thenApply(confirmed -> {
            Mqtt5SubAckReasonCode granted = confirmed.getReasonCodes().get(0);
            if (!closed) {
                wanted.put(filter, qos);
                subscriptions.confirmed(filter, granted.getCode());
            }
            return Acknowledgement.of("SUBACK", granted);
        });
    }

    /** The library would send it, which is a protocol error that costs the client its connection. */
    private static @Nullable MqttFailure beyondLimits(MqttTopicFilter filter, RestrictionsForClient broker) {
        if (filter.isShared() && !broker.isSharedSubscriptionAvailable()) {
            return MqttFailure.beyondLimit(
                    Mqtt5DisconnectReasonCode.SHARED_SUBSCRIPTIONS_NOT_SUPPORTED,
                    "the broker has no shared subscriptions");
        }
        return filter.containsWildcards() && !broker.isWildcardSubscriptionAvailable()
                ? MqttFailure.beyondLimit(
                        Mqtt5DisconnectReasonCode.WILDCARD_SUBSCRIPTIONS_NOT_SUPPORTED,
                        "the broker takes no wildcards, as in " + filter)
                : null;
    }

    private CompletableFuture<?> sendUnsubscribe(MqttTopicFilter filter) {
        subscriptions.unsubscribed(filter);
        return up ? future(client.unsubscribe(filter)) : CompletableFuture.allOf();
    }

    /** The library ends this flow with each session, so it is renewed before the next can bring a message. */
    private void listen() {
        arrivals = client.arrivals()
                .subscribe(
                        message -> listener.arrived(message, subscriptions.arrived(message)),
                        sessionEnded -> listen(),
                        this::listen);
    }

    private CompletableFuture<Acknowledgement> end(boolean abrupt) {
        Channel network = client.channel();
        if (!up || network == null) {
            return CompletableFuture.completedFuture(new Acknowledgement("0", "Not connected"));
        }
        if (ending != null) {
            return ending;
        }
        CompletableFuture<Acknowledgement> ended = new CompletableFuture<>();
        ending = ended;
        if (abrupt) {
            var unused = network.close();
        } else {
            var unused = client.disconnect().onErrorComplete().subscribe();
        }
        return ended.thenApply(done -> new Acknowledgement("0", abrupt ? "Closed without DISCONNECT" : done.text()));
    }

    private void wentDown(Throwable cause) {
        if (!up) {
            return;
        }
        MqttFailure loss = MqttFailure.of(cause, "answer", settings).asLoss();
        CompletableFuture<Acknowledgement> planned = ending;
        boolean established = attempt != null && attempt.isDone();
        if (planned == null && established && !closed) {
            listener.lost(loss);
        }
        up = false;
        downSinceNanos = System.nanoTime();
        ending = null;
        if (established) {
            attempt = null;
        }
        subscriptions.setOnline(false);
        if (sessionKeptFor.isZero()) {
            subscriptions.sessionEnded();
        }
        outbox.failWaiting(loss);
        if (planned != null) {
            planned.complete(new Acknowledgement("0", "DISCONNECT"));
        }
    }

    private void closeWhenIdle() {
        if (up && (outbox.isBusy() || subscriptions.isWaiting())) {
            later(TimeUnit.MILLISECONDS.toNanos(RETIREMENT_CHECK_MILLIS), this::closeWhenIdle);
        } else {
            var unused = close();
        }
    }

    private void release() {
        if (clients.forget(this)) {
            if (arrivals != null) {
                arrivals.dispose();
            }
            // Until the timeout, a duplicate of its last message is still known for one.
            ExpectedMessages expectedMessages = clients.expectedMessages;
            int publisher = outbox.publisher();
            var unused = loop.schedule(
                    () -> expectedMessages.forget(publisher), settings.timeout().toNanos(), TimeUnit.NANOSECONDS);
            client.releaseEventLoop();
        }
    }

    private CompletableFuture<Acknowledgement> onLoop(Supplier<CompletableFuture<Acknowledgement>> action) {
        return CompletableFuture.allOf().thenComposeAsync(nothing -> action.get(), loop);
    }

    private static <T> CompletableFuture<T> future(Single<T> single) {
        CompletableFuture<T> future = new CompletableFuture<>();
        var unused = single.subscribe(future::complete, future::completeExceptionally);
        return future;
    }
}
