package dev.proofload.mqtt.client;

import com.google.common.util.concurrent.Uninterruptibles;
import com.hivemq.client.mqtt.MqttClientExecutorConfig;
import com.hivemq.client.mqtt.MqttClientSslConfig;
import dev.proofload.concurrent.Daemons;
import dev.proofload.mqtt.accounting.Counts;
import dev.proofload.mqtt.accounting.ExpectedMessages;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.results.Example;
import dev.proofload.results.Finding;
import dev.proofload.results.Role;
import dev.proofload.run.LevelChecks;
import dev.proofload.run.RunContext;
import io.netty.channel.nio.NioEventLoopGroup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** All of a run's MQTT clients, with their threads and their expected messages. It drains them at the end. Safe for any thread. */
public final class Clients implements AutoCloseable, LevelChecks.Check {
    /** Once everything has arrived, a duplicate of the last message still gets this long. */
    private static final Duration LAST_CALL = Duration.ofMillis(200);

    private static final Duration DRAIN_CHECK = Duration.ofMillis(10);
    private static final Duration DISCONNECT_TIMEOUT = Duration.ofSeconds(1);
    private static final int MOST_THREADS = 32;

    public final RunContext run;
    public final ExpectedMessages expectedMessages;

    private final NioEventLoopGroup users = loops("mqtt");
    /** Background subscribers have threads of their own, so that busy publishers never delay their reading. */
    private final NioEventLoopGroup listeners = loops("mqtt-subscriber");

    private final Set<Connection> open = ConcurrentHashMap.newKeySet();
    private final Map<String, Connection> retired = new ConcurrentHashMap<>();
    private final Map<TlsSettings, MqttClientSslConfig> ssl = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private final AtomicLong timeoutNanos = new AtomicLong();

    private Clients(RunContext run) {
        this.run = run;
        this.expectedMessages = new ExpectedMessages(run, ExpectedMessages.MOST_OPEN_DELIVERIES);
        run.onEnd(RunContext.Stage.DRAIN, this::drain);
        run.onEnd(RunContext.Stage.FINAL_CHECKS, expectedMessages::settle);
    }

    public static Clients of(RunContext run) {
        return run.resource(Clients.class, "", () -> {
            Clients clients = new Clients(run);
            LevelChecks.of(run).add(clients);
            return clients;
        });
    }

    @Override
    public void levelBegins() {
        expectedMessages.levelLoss.levelBegins();
    }

    @Override
    public void levelEnds(BooleanSupplier giveUp) throws InterruptedException {
        expectedMessages.levelLoss.levelEnds(expectedMessages::missingIn, timeoutNanos.get(), giveUp);
    }

    /** Different for every run and client, and within the 23 characters that every broker takes. */
    public String newClientId() {
        return "pl-" + run.id() + "-" + run.engineIndex() + "-"
                + Long.toString(ids.incrementAndGet(), Character.MAX_RADIX);
    }

    /** Reads the files once for all clients. Throws {@link BadInputException}. */
    public MqttClientSslConfig ssl(TlsSettings settings) {
        return ssl.computeIfAbsent(
                settings,
                tls -> MqttClientSslConfig.builder()
                        .trustManagerFactory(tls.trustManagers())
                        .keyManagerFactory(tls.keyManagers().orElse(null))
                        .hostnameVerifier(tls.insecure() ? (host, session) -> true : null)
                        .build());
    }

    /** For a user or a device. */
    public Connection open(ConnectionSettings settings, NetworkFaults faults, Connection.Listener listener) {
        return open(settings, false, faults, listener);
    }

    /** A background subscriber witnesses what the broker delivers, so no network fault acts on it. */
    Connection openForSubscriber(ConnectionSettings settings, Connection.Listener listener) {
        return open(settings, true, new NetworkFaults(), listener);
    }

    private Connection open(
            ConnectionSettings settings, boolean mainlyListens, NetworkFaults faults, Connection.Listener listener) {
        Connection predecessor = retired.remove(settings.clientId());
        if (predecessor != null) {
            var unused = predecessor.close();
        }
        Connection connection = new Connection(this, settings, mainlyListens, faults, listener);
        open.add(connection);
        timeoutNanos.accumulateAndGet(settings.timeout().toNanos(), Math::max);
        expectedMessages.counts.add(Counts.CLIENTS, 1);
        return connection;
    }

    public void retire(Connection connection) {
        retired.put(connection.settings.clientId(), connection);
        connection.retire();
    }

    boolean forget(Connection connection) {
        retired.remove(connection.settings.clientId(), connection);
        return open.remove(connection);
    }

    void noteOverride(String change) {
        run.report(Finding.note(
                "mqtt-overridden", "The broker set " + change + ". The clients and the accounting follow the broker."));
    }

    /** A failure that no user's sample can carry. */
    void failInBackground(String label, long nanos, MqttFailure failure) {
        run.recorder()
                .label(Role.BACKGROUND, label)
                .failed(
                        nanos / 1000,
                        0,
                        0,
                        failure.kind(),
                        () -> new Example(
                                System.currentTimeMillis(), run.secrets().mask(failure.code() + " " + failure.text())));
    }

    public MqttClientExecutorConfig executors(boolean mainlyListens) {
        return MqttClientExecutorConfig.builder()
                .nettyExecutor(mainlyListens ? listeners : users)
                .build();
    }

    @Override
    public void close() {
        CompletableFuture.allOf(open.stream().map(Connection::close).toArray(CompletableFuture<?>[]::new))
                .orTimeout(DISCONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(unanswered -> null)
                .join();
        for (NioEventLoopGroup loops : List.of(users, listeners)) {
            var unused = loops.shutdownGracefully(
                    DRAIN_CHECK.toMillis(), DISCONNECT_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** Only first deliveries count as progress, so no other traffic can prolong it. */
    private void drain() {
        long start = System.nanoTime();
        long lastProgress = start;
        long received = expectedMessages.counts.received.total();
        boolean waiting = true;
        while (waiting && System.nanoTime() - lastProgress < timeoutNanos.get()) {
            waiting = expectedMessages.isWaiting()
                    || open.stream().anyMatch(client -> client.isUp() && client.outbox.isBusy());
            long now = expectedMessages.counts.received.total();
            if (now != received) {
                received = now;
                lastProgress = System.nanoTime();
            }
            Uninterruptibles.sleepUninterruptibly(waiting ? DRAIN_CHECK : LAST_CALL);
        }
        run.meters().gauge(Counts.DRAIN_SECONDS, (lastProgress - start) / 1e9);
    }

    private static NioEventLoopGroup loops(String job) {
        return new NioEventLoopGroup(
                Math.min(MOST_THREADS, Math.max(1, Runtime.getRuntime().availableProcessors() / 2)),
                Daemons.named(job));
    }
}
