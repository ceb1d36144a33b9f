package dev.proofload.grpc.jmeter;

import static dev.proofload.grpc.jmeter.GrpcPlans.call;
import static dev.proofload.grpc.jmeter.GrpcPlans.connection;
import static dev.proofload.grpc.jmeter.GrpcPlans.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Channel;
import dev.proofload.grpc.Endpoint;
import dev.proofload.grpc.NotesServer;
import dev.proofload.grpc.Reply;
import dev.proofload.grpc.jmeter.GrpcPlans.Ran;
import dev.proofload.results.ErrorKind;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import io.grpc.BindableService;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerCredentials;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.TlsServerCredentials;
import io.grpc.protobuf.services.ProtoReflectionService;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrpcConnectionTest {

    @ParameterizedTest
    @CsvSource({"0, 4", "2, 2"})
    void usersHaveAChannelEachOrShareAPool(int channels, int connections) throws Exception {
        try (NotesServer server = new NotesServer()) {
            assertThat(run(4, 3, engine -> {}, connection(server, "channels=" + channels), call("Echo", "{}"))
                            .codes())
                    .hasSize(12)
                    .containsOnly("OK");
            assertThat(server.clients).hasSize(connections);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v1alpha"})
    @SuppressWarnings("deprecation")
    void theSchemaComesByReflectionOnceForAllUsers(String version) throws Exception {
        BindableService reflection =
                version.equals("v1") ? ProtoReflectionServiceV1.newInstance() : ProtoReflectionService.newInstance();
        AtomicInteger asked = new AtomicInteger();
        ServerInterceptor counting = new ServerInterceptor() {
            @Override
            public <Q, R> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
                asked.incrementAndGet();
                return next.startCall(call, headers);
            }
        };
        try (NotesServer server = new NotesServer(() -> ServerInterceptors.intercept(reflection, counting))) {
            String note = "{\"alias\": \"x\", \"prices\": {\"tea\": {\"cents\": 1}}}";
            Ran ran = run(5, 1, engine -> {}, connection(server, "schema="), call("Echo", note, "expect=" + note));
            assertThat(ran.codes()).as(ran.outcome().findings()).hasSize(5).containsOnly("OK");
            assertThat(asked).hasValue(1);
        }
    }

    @Test
    void aServerWithoutReflectionNeedsASchema() throws Exception {
        try (NotesServer server = new NotesServer()) {
            Engine.Outcome outcome =
                    run(connection(server, "schema="), call("Echo", "{}")).outcome();
            assertThat(outcome.exitStatus()).isEqualTo(2);
            assertThat(outcome.findings()).contains("has no server reflection");
        }
    }

    @Test
    void theFirstCallAfterARestartReachesTheServer() throws Exception {
        NotesServer first = new NotesServer();
        int port = first.port();
        try (Channel channel = Channel.open(Endpoint.plaintext(first.target()))) {
            Supplier<Reply> echo = () -> channel.call(
                    NotesServer.SCHEMA.method("test.Notes/Echo"), "{}", CallSettings.within(Duration.ofSeconds(30)));
            assertThat(echo.get().problem()).isEmpty();
            first.close();
            await().until(() -> echo.get().problem().orElseThrow().kind() == ErrorKind.CONNECTION_REFUSED);
            try (NotesServer second = new NotesServer(port, InsecureServerCredentials.create())) {
                assertThat(echo.get().problem()).isEmpty();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ca.pem,       client.p12, localhost, false, OK",
        "'',           client.p12, '',        true,  OK",
        "ca.pem,       client.p12, '',        false, UNAVAILABLE!",
        "other-ca.pem, client.p12, localhost, false, UNAVAILABLE!",
        "ca.pem,       '',         localhost, false, UNAVAILABLE!"
    })
    void mutualTlsChecksBothSides(String trusted, String own, String name, boolean insecure, String code)
            throws Exception {
        ServerCredentials tls = TlsServerCredentials.newBuilder()
                .keyManager(
                        Certificates.file("server.pem").toFile(),
                        Certificates.file("server.key").toFile())
                .trustManager(Certificates.file("ca.pem").toFile())
                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                .build();
        try (NotesServer server = new NotesServer(0, tls)) {
            GrpcConnection connection = connection(
                    server,
                    "trustStore=" + (trusted.isEmpty() ? "" : Certificates.file(trusted)),
                    "clientCert=" + (own.isEmpty() ? "" : Certificates.file(own)),
                    "keyPassword=" + Certificates.PASSWORD,
                    "authority=" + name,
                    "insecure=" + insecure);
            Ran ran = run(connection, call("Echo", "{}"));
            assertThat(ran.last().isSuccessful())
                    .as(ran.last().getResponseMessage())
                    .isEqualTo(code.equals("OK"));
            assertThat(server.calls).hasValue(code.equals("OK") ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "target=https://localhost, HOST:PORT",
        "trustStore=gone.pem, no such file",
        "schema=gone.proto, there is no file"
    })
    void aBadConnectionStopsTheRunBeforeAnyLoad(String setting, String message) throws Exception {
        try (NotesServer server = new NotesServer()) {
            Engine.Outcome outcome = run(connection(server, setting), call("Echo", "{}"), call("Chat", "{}"))
                    .outcome();
            assertThat(outcome.exitStatus()).isEqualTo(2);
            assertThat(outcome.findings()).contains(message);
        }
    }

    @Test
    void aHostThatCannotBeResolvedFailsItsCallAndPrintsNothing() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        StreamHandler console = new StreamHandler(printed, new SimpleFormatter());
        Logger.getLogger("").addHandler(console);
        // Java refuses this address without asking a name server.
        try (Channel channel = Channel.open(Endpoint.plaintext("[1::2::3]:1"))) {
            Reply reply = channel.call(
                    NotesServer.SCHEMA.method("test.Notes/Echo"), "{}", CallSettings.within(Duration.ofSeconds(30)));

            assertThat(reply.problem().orElseThrow().kind()).isEqualTo(ErrorKind.UNKNOWN_HOST);
        } finally {
            Logger.getLogger("").removeHandler(console);
        }
        console.flush();
        assertThat(printed.toString(StandardCharsets.UTF_8)).doesNotContain("Failed to resolve");
    }

    @Test
    void aNameThatNoCertificateCanMatchIsRefusedWithItsCure() throws Exception {
        try (NotesServer server = new NotesServer()) {
            Engine.Outcome outcome = run(connection(server, "tls=true", "authority=my_api"), call("Echo", "{}"))
                    .outcome();

            assertThat(outcome.exitStatus()).isEqualTo(2);
            assertThat(outcome.findings()).contains("\"my_api\"", "grpcServerName");
        }
    }

    @Test
    void theNearestConnectionWins() throws Exception {
        try (NotesServer outer = new NotesServer();
                NotesServer inner = new NotesServer()) {
            Ran ran = run(connection(outer, "schema="), Plans.node(call("Echo", "{}"), connection(inner)));
            assertThat(ran.codes()).containsExactly("OK");
            assertThat(inner.calls).hasValue(1);
        }
    }

    @Test
    void twoEquallyNearConnectionsAreRefused() throws Exception {
        try (NotesServer server = new NotesServer()) {
            Ran ran = run(
                    connection(server),
                    connection(server, "channels=1"),
                    connection(server, "channels=2"),
                    call("Echo", "{}"));
            assertThat(ran.outcome().findings()).contains("equally near");
        }
    }

    @Test
    void aSamplerWithoutAConnectionIsRefused() throws Exception {
        assertThat(Engine.run(Plans.plan(Plans.users(call("Echo", "{}"))), "loops=1")
                        .findings())
                .contains("has no gRPC Connection");
    }
}
