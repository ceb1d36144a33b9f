package dev.proofload.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.net.fault.NetworkFault;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.RunContext;
import dev.proofload.testing.Certificates;
import io.grpc.InsecureServerCredentials;
import io.grpc.TlsServerCredentials;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Network faults on a user's channel. The server tells which calls arrived. */
@Timeout(50)
class GrpcFaultsTest {
    /** Longer than a test may take, so a wait that only its deadline ends fails the test. */
    private static final Duration LONG = Duration.ofSeconds(60);

    private final RunContext run = RunContext.unjudged();
    private final SharedResources shared = SharedResources.of(run);
    private final NetworkFaults faults = new NetworkFaults();
    private NotesServer server;
    private Endpoint endpoint;
    private Channel channel;

    @AfterEach
    void close() throws InterruptedException {
        faults.close();
        channel.close();
        shared.close();
        server.close();
        run.recorder().close();
    }

    private void connect(boolean tls) throws IOException {
        server = new NotesServer(
                0,
                tls
                        ? TlsServerCredentials.create(
                                Certificates.file("server.pem").toFile(),
                                Certificates.file("server.key").toFile())
                        : InsecureServerCredentials.create());
        endpoint = new Endpoint(
                Endpoint.Address.parse(server.target()),
                Optional.of(Certificates.trusting("ca.pem")).filter(unused -> tls),
                "localhost");
        channel = shared.openForUser(endpoint, faults);
        assertThat(echo("before")).isEmpty();
    }

    private void begin(String fault) {
        faults.begin("fault", NetworkFault.parse(fault));
    }

    private Optional<ErrorKind> echo(String text) {
        return echo(channel, text, LONG);
    }

    private static Optional<ErrorKind> echo(Channel channel, String text, Duration timeout) {
        return channel.call(
                        NotesServer.SCHEMA.method("test.Notes/Echo"),
                        "{\"text\": \"" + text + "\"}",
                        CallSettings.within(timeout))
                .problem()
                .map(Reply.Problem::kind);
    }

    private CompletableFuture<Optional<ErrorKind>> echoUntil(String text, Callable<Boolean> condition) {
        CompletableFuture<Optional<ErrorKind>> call =
                CompletableFuture.supplyAsync(() -> echo(text), task -> new Thread(task).start());
        await().pollInterval(Duration.ofMillis(5)).until(condition);
        return call;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withDroppedRepliesACallArrivesOnceAndFailsWhenTheFaultEnds(boolean tls) throws Exception {
        connect(tls);
        for (String connection : new String[] {"open", "new"}) {
            begin("drop-replies");
            long before = faults.actions();
            var call = echoUntil(connection, () -> server.texts.contains(connection) && faults.actions() > before);
            assertThat(call).isNotDone();
            faults.end("fault");
            assertThat(call.get()).contains(ErrorKind.CONNECTION_RESET);
        }
        assertThat(echo("after")).isEmpty();
        assertThat(server.texts).containsExactly("before", "open", "new", "after");
        assertThat(server.clients).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRefusalLetsACallUnderWayFinishAndSendsNoOtherThoughAReaderGetsThrough(boolean tls) throws Exception {
        connect(tls);
        faults.begin("slow", NetworkFault.parse("delay 200ms"));
        long start = System.nanoTime();
        var underWay = echoUntil("under way", () -> server.texts.contains("under way"));
        begin("refuse");

        assertThat(echo("open")).contains(ErrorKind.CONNECTION_REFUSED);
        assertThat(echo("new")).contains(ErrorKind.CONNECTION_REFUSED);
        try (Channel reader = shared.open(endpoint)) {
            assertThat(echo(reader, "reader", LONG)).isEmpty();
        }
        assertThat(underWay.get()).isEmpty();
        assertThat(System.nanoTime() - start).isGreaterThan(200_000_000);
        faults.close();
        assertThat(echo("after")).isEmpty();
        assertThat(server.texts).containsExactly("before", "under way", "reader", "after");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResetFailsTheCallUnderWayAndEachNewOne(boolean tls) throws Exception {
        connect(tls);
        var underWay = echoUntil("hang", () -> server.texts.contains("hang"));
        begin("reset");

        assertThat(underWay.get()).contains(ErrorKind.CONNECTION_RESET);
        assertThat(echo("new")).contains(ErrorKind.CONNECTION_RESET);
        faults.end("fault");
        assertThat(echo("after")).isEmpty();
        assertThat(server.texts).doesNotHaveDuplicates();
    }

    @Test
    void nothingGetsThroughABlackholeAndAConnectGoesOnWhenItEnds() throws Exception {
        connect(false);
        begin("blackhole");
        var onOpen = echoUntil("open", () -> faults.actions() > 0);
        assertThat(echo(channel, "late", Duration.ofMillis(50))).contains(ErrorKind.TIMEOUT);
        faults.end("fault");
        assertThat(onOpen.get()).contains(ErrorKind.CONNECTION_RESET);

        begin("blackhole");
        long before = faults.actions();
        var connecting = echoUntil("after", () -> faults.actions() > before);
        faults.end("fault");

        assertThat(connecting.get()).isEmpty();
        assertThat(server.texts).containsExactly("before", "after");
    }

    @Test
    void aRefusalCutsAnOpenStream() throws Exception {
        connect(false);
        var rpc = NotesServer.SCHEMA.method("test.Notes/Count");
        Call stream = channel.openStream(rpc, CallSettings.within(LONG), Optional.empty());
        await().pollInterval(Duration.ofMillis(5)).until(() -> server.calls.get() == 2);
        begin("refuse");

        Reply reply = new Reply(rpc, Expectation.OK);
        stream.finish(reply);
        assertThat(reply.problem().map(Reply.Problem::kind)).contains(ErrorKind.CONNECTION_RESET);
    }
}
