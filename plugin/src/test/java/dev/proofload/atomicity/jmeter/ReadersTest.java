package dev.proofload.atomicity.jmeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.proofload.grpc.NotesServer;
import dev.proofload.grpc.jmeter.GrpcCall;
import dev.proofload.grpc.jmeter.GrpcConnection;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import dev.proofload.testing.WebServer;
import io.grpc.TlsServerCredentials;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writes over gRPC, and participants read over gRPC and TLS. A note's text is the write's id, and "fail" is not found. */
class ReadersTest {
    private static NotesServer notes;
    private static NotesServer secureNotes;
    private static HttpsServer https;

    @BeforeAll
    static void start() throws Exception {
        TlsSettings own = new TlsSettings(
                Optional.of(Certificates.file("ca.pem")),
                "",
                false,
                Optional.of(Certificates.file("server.pem")),
                Optional.of(Certificates.file("server.key")),
                "");
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(
                own.keyManagers().orElseThrow().getKeyManagers(),
                own.trustManagers().getTrustManagers(),
                null);
        System.setProperty("sun.net.httpserver.nodelay", "true");
        https = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 10);
        https.setHttpsConfigurator(new HttpsConfigurator(context) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters mutual = context.getDefaultSSLParameters();
                mutual.setNeedClientAuth(true);
                parameters.setSSLParameters(mutual);
            }
        });
        https.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write(exchange.getRequestURI().getPath().getBytes(StandardCharsets.UTF_8));
            }
        });
        https.start();
        notes = new NotesServer();
        secureNotes = new NotesServer(
                0,
                TlsServerCredentials.newBuilder()
                        .keyManager(own.keyManagers().orElseThrow().getKeyManagers())
                        .trustManager(own.trustManagers().getTrustManagers())
                        .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                        .build());
    }

    @AfterAll
    static void stop() throws InterruptedException {
        https.stop(0);
        notes.close();
        secureNotes.close();
    }

    @ParameterizedTest
    @CsvSource({"'', 2, 0, 1", "NOT_FOUND, 2, 1, 0"})
    void underAGrpcCallAStatusIsAnAbortOnlyIfTheRulesSaySo(
            String abortCodes, int acknowledged, int refused, int unknown) throws Exception {
        Engine.Outcome run = check(List.of("a", "fail", "b"), List.of(lookUp("A", "{id}")), "abortCodes=" + abortCodes);

        assertThat(counts(run, "acknowledged", "refused", "unknown", "checked", "lost"))
                .as(run.findings())
                .containsExactly(acknowledged, refused, unknown, 3, 0);
    }

    @Test
    void aWriteWhoseConnectionWasRefusedIsRefused() throws Exception {
        Engine.Outcome run =
                checkAt("127.0.0.1:" + WebServer.closedPort(), List.of("fail"), List.of(lookUp("A", "{id}")));

        assertThat(counts(run, "refused", "unknown")).as(run.findings()).containsExactly(1, 0);
    }

    @Test
    void aGrpcLookUpTellsPresentFromNotFoundAndFromAnotherValue() throws Exception {
        Participant misses = lookUp("B", "{id}il", "expect={id}il");
        Participant differs = lookUp("C", "a", "query={\"text\": \"a\", \"tags\": [\"{id}\"]}");

        assertThat(counts(check(List.of("a", "fa"), List.of(lookUp("A", "{id}"), misses)), "checked", "partial"))
                .containsExactly(2, 1);
        assertThat(counts(check(List.of("a", "b"), List.of(lookUp("A", "{id}"), differs)), "checked", "divergent"))
                .containsExactly(2, 1);
    }

    @ParameterizedTest
    @CsvSource({"x, 3, 1, fail", "fail, 0, 0, inconclusive"})
    void aStreamedListingIsReadToItsEndAndOneThatBreaksOffIsUnreadable(
            String text, int checked, int lost, String verdict) throws Exception {
        Participant listing =
                grpc("A", "Repeat", "{\"text\": \"" + text + "\", \"count\": 2345}", "keyPath=$.count", "expect=");

        Engine.Outcome run = check(List.of("1", "2346", "2345"), List.of(listing));

        assertThat(counts(run, "checked", "lost")).as(run.findings()).containsExactly(checked, lost);
        assertThat(run.verdict()).isEqualTo(verdict);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, ca.pem, false, client, true",
        "localhost, other-ca.pem, false, client, false",
        "127.0.0.1, ca.pem, false, client, false",
        "127.0.0.1, other-ca.pem, true, client, true",
        "localhost, ca.pem, false, , false"
    })
    void overTlsBothSidesAreVerifiedUnlessInsecure(
            String host, String trusted, boolean insecure, String client, boolean readable) throws Exception {
        String[] tls = {
            "trustStore=" + Certificates.file(trusted),
            "insecure=" + insecure,
            "clientCert=" + (client == null ? "" : Certificates.file(client + ".pem")),
            "clientKey=" + (client == null ? "" : Certificates.file(client + ".key"))
        };
        Participant web = Plans.element(
                new Participant(),
                "Web",
                ArrayUtils.addAll(
                        tls,
                        "expect={id}",
                        "url=https://" + host + ":" + https.getAddress().getPort() + "/{id}"));
        Participant rpc =
                lookUp("Rpc", "{id}", ArrayUtils.addAll(tls, "tls=true", "url=" + host + ":" + secureNotes.port()));

        Engine.Outcome run = check(List.of("a"), List.of(web, rpc));

        assertThat(run.verdict()).as(run.findings()).isEqualTo(readable ? "pass" : "inconclusive");
        assertThat(Stream.of("Web", "Rpc").map(name -> run.findings().contains('"' + name + "\" could not be read")))
                .containsOnly(!readable);
    }

    @Test
    void aGrpcParticipantIsVerifiedUnderItsServerNameAndItsUnfilledMetadataIsNoted() throws Exception {
        Participant rpc = lookUp(
                "Rpc",
                "{id}",
                "tls=true",
                "url=127.0.0.1:" + secureNotes.port(),
                "grpcServerName=localhost",
                "headers=x-id: ${missing}",
                "trustStore=" + Certificates.file("ca.pem"),
                "clientCert=" + Certificates.file("client.pem"),
                "clientKey=" + Certificates.file("client.key"));

        Engine.Outcome run = check(List.of("a"), List.of(rpc));

        assertThat(run.verdict()).as(run.findings()).isEqualTo("pass");
        assertThat(run.findings()).contains("${missing} was not filled in");
    }

    @Test
    void stopEndsAStepThatHangsAndItsTransactionIsStillAborted() throws Exception {
        Engine.Outcome run = Engine.run(
                Plans.plan(
                        Plans.element(
                                new TwoPhaseConnection(),
                                "Store",
                                "grpcTarget=" + notes.target(),
                                "grpcProto=" + NotesServer.PROTO,
                                "grpcService=test.Notes",
                                "prepareMethod=Echo",
                                "commitMethod=Echo",
                                "abortMethod=Echo",
                                "readMethod=Echo",
                                "prepareRequest={\"text\": \"hang\", \"tags\": [\"{value}\"]}",
                                "decisionRequest={\"text\": \"{transaction}\"}"),
                        Plans.users(Plans.element(new TwoPhaseStep(), "Prepare"))),
                engine -> {
                    await().atMost(Duration.ofMinutes(1)).until(() -> notes.texts.contains("hang"));
                    engine.stopTest(true);
                },
                "threadCount=1",
                "loops=1",
                "timeout=60000");

        assertThat(run.findings()).contains("cut off 1 sample");
        assertThat(run.summary().path("seconds").asDouble()).isLessThan(30);
        assertThat(notes.texts).anyMatch(text -> text.startsWith("proofload-"));
    }

    private static Participant lookUp(String name, String text, String... more) {
        return Plans.element(
                grpc(name, "Echo", "{\"text\": \"" + text + "\"}", "valuePath=$.text", "expect={id}"), name, more);
    }

    private static Participant grpc(String name, String method, String request, String... more) {
        return Plans.element(
                new Participant(),
                name,
                ArrayUtils.addAll(
                        more,
                        "type=grpc",
                        "url=" + notes.target(),
                        "proto=" + NotesServer.PROTO,
                        "method=test.Notes/" + method,
                        "query=" + request));
    }

    private static Engine.Outcome check(List<String> ids, List<Participant> participants, String... rules)
            throws Exception {
        return checkAt(notes.target(), ids, participants, rules);
    }

    private static Engine.Outcome checkAt(
            String target, List<String> ids, List<Participant> participants, String... rules) throws Exception {
        Stream<Object> writes = ids.stream()
                .map(id -> Plans.node(
                        Plans.element(
                                new GrpcCall(),
                                "Write",
                                "method=test.Notes/Echo",
                                "request={\"text\": \"" + id + "\"}"),
                        Plans.element(new AtomicCommitAssertion(), "Atomic", ArrayUtils.add(rules, "id=" + id))));
        return Engine.run(
                Plans.plan(
                        Plans.element(new GrpcConnection(), "Notes", "target=" + target, "schema=" + NotesServer.PROTO),
                        Plans.users(Stream.concat(participants.stream(), writes).toArray())),
                "threadCount=1",
                "loops=1",
                "settle=20",
                "recovery=100",
                "proofload.smoke=true");
    }

    private static List<Integer> counts(Engine.Outcome run, String... names) {
        return Stream.of(names)
                .map(name -> run.summary().at("/atomicity/" + name).asInt(-1))
                .toList();
    }
}
