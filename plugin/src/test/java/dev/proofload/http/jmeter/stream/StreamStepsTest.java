package dev.proofload.http.jmeter.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.http.HttpFields;
import dev.proofload.net.ClientSettings;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.fault.NetworkFault;
import dev.proofload.net.fault.NetworkFaults;
import dev.proofload.plan.DebugRun;
import dev.proofload.plan.PlanLoader;
import dev.proofload.testing.Engine;
import dev.proofload.testing.NetworkStep;
import dev.proofload.testing.Plans;
import dev.proofload.testing.RawServer;
import dev.proofload.testing.SampleKinds;
import dev.proofload.testing.YamlPlans;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.jorphan.collections.HashTree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class StreamStepsTest {
    private static final String EVENTS = "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream; charset=utf-8\r\n\r\n"
            + "event: ping\ndata: 0\n\ndata: {\"n\": 1}\n\ndata: {\"n\": 2}\n\n";

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final RawServer server = new RawServer(this::serve);

    @TempDir
    Path folder;

    StreamStepsTest() throws IOException {}

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    @Test
    void aWebSocketIsOpenedWithTheLoginAndItsMessagesAreMatchedCheckedAndKept() throws Exception {
        Engine.Outcome run = run("""
                  - websocket-connect: ws://127.0.0.1:%d/echo
                    subprotocols: [chat]
                  - websocket-send: {json: {id: 7, say: 'a "b"'}}
                  - websocket-await:
                    match: {json: {$.id: 7}}
                    expect: {json: {$.say: contains b}}
                    keep: {said: $.say}
                  - websocket-send: again ${said}
                  - websocket-await: {expect: {text: again}}
                  - websocket-close:
                limits: [websocket.received == 4, websocket.sent == 2]
                """.formatted(server.port())).assertExit(0);

        assertThat(server.requests().get(0)).contains("Authorization: Bearer letmein", "Sec-WebSocket-Protocol: chat");
        assertThat(heard).containsExactly("{\"id\":7,\"say\":\"a \\\"b\\\"\"}", "again a \"b\"", "close");
        assertThat(run.summary().at("/websocket/roundTrip/count").asInt()).isEqualTo(2);
        assertThat(run.summary().at("/targets/0").asText()).isEqualTo("ws://127.0.0.1:" + server.port());
    }

    @Test
    void aDebugRunShowsTheRequestThatOpensAStream() throws Exception {
        Path file = Files.writeString(
                folder.resolve("debug.yaml"),
                "proofload: 1\n" + plan("  [websocket-connect: /echo, {sse: /done, method: POST, json: {a: 1}}]"));
        Engine.boot();
        HashTree tree = PlanLoader.load(file);
        DebugRun.apply(tree);

        assertThat(Engine.run(tree, "proofload.smoke=true").assertExit(0).console())
                .containsSubsequence("> GET http", "/echo", "> POST http", "/done", "> {\"a\":1}");
    }

    @Test
    void aWebSocketIsReusedOnlyWhenAsked() throws Exception {
        run("  - {websocket-connect: /echo, reuse: true}\n  - websocket-send: a", "loops=3")
                .assertExit(0);
        assertThat(server.connections()).isEqualTo(1);

        run("  - websocket-connect: /echo", "loops=3").assertExit(0);
        assertThat(server.connections()).isEqualTo(4);
    }

    @Test
    void eventsAreCountedTimedCheckedAndKept() throws Exception {
        Engine.Outcome run = run("""
                  - {sse: /done, method: POST, json: {a: 1}, event: message, last: '[DONE]', expect: {json: {$.n: '> 0'}}, keep: {n: $.n}}
                  - {sse: '/open?after=${n}', count: 1, match: {json: {$.n: 2}}}
                  - {sse: /open, for: 1s}
                limits: [sse.events == 6]
                """).assertExit(0);

        assertThat(server.requests().get(1))
                .contains("GET /open?after=2 ", "Accept: text/event-stream", "Bearer letmein");
        assertThat(run.summary().at("/sse/firstEvent/count").asInt()).isEqualTo(3);
        assertThat(run.summary().at("/sse/gap/count").asInt()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "[websocket-connect: /plain] | status | Expected status 101",
                "[websocket-send: a] | bad-setting | has no WebSocket open",
                "[websocket-connect: /echo, websocket-send: a, {websocket-await: , match: {text: b}, timeout: 300}] | timeout | No matching message within 300 ms",
                "[websocket-connect: /echo, websocket-send: ab, {websocket-await: , match: {text: ab}, expect: {text: zz}}] | assertion | zz",
                "[websocket-connect: /echo, websocket-send: quit, {websocket-await: , match: {text: b}}] | connection-reset | with code 1011",
                "[sse: /plain] | protocol | Expected the content type",
                "[{sse: /open, count: 9, timeout: 300}] | timeout | 300 ms",
                "[{sse: /done, count: 9}] | assertion | after 4 events. Expected at least 9",
                "[{sse: /done, last: bye}] | assertion | bye, did not come",
                "[{sse: /done, for: 1m}] | connection-reset | before the time was up",
                "[{sse: /done, event: message, expect: {json: {$.n: 1}}}] | assertion | Event 2: $.n"
            })
    void aStepFailsAndSaysWhy(String steps, String kind, String message) throws Exception {
        Engine.Outcome run = run("  " + steps).assertExit(1);

        assertThat(run.total().path("errors").asInt()).isEqualTo(1);
        assertThat(run.console()).contains("of kind " + kind, message);
    }

    @Test
    void stepsOnAWebSocketThatAFaultKeptFromOpeningFailAsItsConnectDid() throws Exception {
        SampleKinds samples = new SampleKinds();
        String url = HttpFields.ADDRESS.key() + "=" + server.url("/echo");

        Engine.run(
                Plans.plan(
                        samples,
                        Plans.users(
                                NetworkStep.begin("refuse"),
                                Plans.element(new WebSocketConnect(), "Connect", url),
                                Plans.element(new WebSocketSend(), "Send", "text=a"),
                                Plans.element(new WebSocketAwait(), "Await"),
                                Plans.element(new WebSocketClose(), "Close"),
                                NetworkStep.end(),
                                Plans.element(new WebSocketConnect(), "Connect again", url),
                                Plans.element(new WebSocketSend(), "Send again", "text=a"))),
                "threadCount=1",
                "loops=1");

        assertThat(samples.all)
                .containsExactly(
                        "Connect: connection-refused",
                        "Send: connection-refused",
                        "Await: connection-refused",
                        "Close: connection-refused",
                        "Connect again",
                        "Send again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"refuse", "reset"})
    void aFaultCutsAnEventStreamThatIsOpen(String fault) throws Exception {
        NetworkFaults faults = new NetworkFaults();
        try (WebClient client = new Connector(ClientSettings.DEFAULT, (host, reason) -> {}, faults).newClient()) {
            InputStream events = client.open(WebRequest.get(server.url("/open")), Duration.ofMinutes(1)).stream();
            faults.begin("fault", NetworkFault.parse(fault));

            assertThatThrownBy(events::readAllBytes).hasMessage("Connection reset by a network fault");
        }
    }

    @Test
    void aTimeWithoutAUnitIsRefused() {
        assertThatThrownBy(() -> run("  - {sse: /open, for: 10}")).hasMessageContaining("such as 10s");
    }

    @Test
    void aWebSocketThatBreaksBetweenStepsFailsTheRun() throws Exception {
        assertThat(run("  [websocket-connect: /echo, websocket-send: quit, think: 1s]")
                        .assertExit(1)
                        .findingCodes())
                .contains("websocket-broken");
    }

    @Test
    void aWebSocketThatBreaksBetweenStepsDuringAFaultIsExcused() throws Exception {
        assertThat(
                        run("  [websocket-connect: /echo, websocket-send: quit, think: 1s]\nfaults: [{at: 0s, for: 1h, run: 'true'}]")
                                .findingCodes())
                .contains("fault-broke-streams")
                .doesNotContain("websocket-broken");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[websocket-connect: /echo, websocket-send: a, {websocket-await: , match: {text: b}}]",
                "[{sse: /open, for: 10m}]"
            })
    void stopEndsAWait(String steps) throws Exception {
        Engine.Outcome run = YamlPlans.run(
                folder,
                plan("  " + steps),
                engine -> {
                    while (heard.isEmpty()) {
                        LockSupport.parkNanos(1_000_000);
                    }
                    engine.stopTest(true);
                },
                "timeout=600000",
                "loops=2");

        assertThat(run.findingCodes()).contains("stopped");
    }

    private Engine.Outcome run(String steps, String... properties) throws Exception {
        return YamlPlans.run(folder, plan(steps), properties);
    }

    private String plan(String steps) {
        return "http: {base: '" + server.url("/") + "', bearer: letmein}\nsteps:\n" + steps;
    }

    private void serve(RawServer.Peer peer) throws IOException {
        String head = peer.readHead();
        if (head.contains(" /echo")) {
            String key = StringUtils.substringBetween(head, "Sec-WebSocket-Key: ", "\r");
            byte[] accept = DigestUtils.sha1(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11");
            peer.write("HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: "
                    + Base64.getEncoder().encodeToString(accept) + "\r\n\r\n");
            echo(peer);
            return;
        }
        peer.write(head.contains(" /plain") ? RawServer.OK : EVENTS);
        if (head.contains(" /done")) {
            peer.write("data: [DONE]\n\n");
            peer.socket().shutdownOutput();
        }
        heard.add("request");
        peer.hang();
    }

    /** Answers each short text with "noise" and then the text. */
    private void echo(RawServer.Peer peer) throws IOException {
        DataInputStream in = new DataInputStream(peer.socket().getInputStream());
        while (true) {
            boolean closes = in.readUnsignedByte() == 0x88;
            byte[] payload = new byte[in.readUnsignedByte() & 0x7f];
            byte[] mask = in.readNBytes(4);
            for (int at = 0; at < payload.length; at++) {
                payload[at] = (byte) (in.readByte() ^ mask[at % 4]);
            }
            String text = closes ? "close" : new String(payload, StandardCharsets.UTF_8);
            heard.add(text);
            if (closes || text.equals("quit")) {
                peer.write(HexFormat.of().parseHex(closes ? "880203e8" : "880203f3"));
                peer.hang();
                return;
            }
            peer.write(ArrayUtils.addAll(
                    new byte[] {(byte) 0x81, 5, 'n', 'o', 'i', 's', 'e', (byte) 0x81, (byte) payload.length}, payload));
        }
    }
}
