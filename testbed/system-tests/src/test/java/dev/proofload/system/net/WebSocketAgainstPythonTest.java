package dev.proofload.system.net;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.Headers;
import dev.proofload.net.ProxySettings;
import dev.proofload.net.WebRequest;
import dev.proofload.net.client.Connector;
import dev.proofload.net.client.WebClient;
import dev.proofload.net.client.WebSocket;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.system.harness.Tinyproxy;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.SocketInbox;
import dev.proofload.testing.YamlPlans;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The client against Python's websockets, which checks every frame and prints how each socket ended. */
class WebSocketAgainstPythonTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Path SCRIPT = Product.CHECKOUT.resolve("testbed/system-tests/src/test/resources/net/echo.py");

    @Test
    void messagesOfEverySizeComeBackPlainOverTlsAndThroughAProxy(@TempDir Path folder) throws Exception {
        if (!Files.exists(Path.of("/usr/lib/python3/dist-packages/websockets"))) {
            Programs.missing("python3-websockets");
        }
        Command python = new Command(
                "/usr/bin/python3",
                SCRIPT.toString(),
                Certificates.file("server.pem").toString(),
                Certificates.file("server.key").toString());
        try (Forked server = python.start();
                Tinyproxy proxy = new Tinyproxy()) {
            server.awaitConsole("ready");
            String[] ports = StringUtils.substringBetween(server.console(), "ports ", " ready")
                    .split(" ");
            ClientSettings direct = ClientSettings.DEFAULT.withTls(Certificates.trusting("ca.pem"));
            ClientSettings proxied = direct.withProxies(new ProxySettings(
                    ProxySettings.address("127.0.0.1:" + proxy.port), Tinyproxy.USER, Tinyproxy.PASSWORD, List.of()));
            SocketInbox inbox = new SocketInbox();

            echo(direct, "ws://127.0.0.1:" + ports[0], inbox).close(1001, "é".repeat(100));
            assertThat(inbox.next()).asString().startsWith("closed 1001");
            server.awaitConsole("closed with 1001 ");

            echo(direct, "wss://localhost:" + ports[1], inbox).sendText("leave", TIMEOUT);
            assertThat(inbox.next()).isEqualTo("closed 4000 as asked");

            echo(proxied, "wss://localhost:" + ports[1], inbox).abort();
            assertThat(inbox.next()).isEqualTo("failed ABORTED");
            server.awaitConsole("closed with 1006");
            assertThat(proxy.requests()).containsExactly("CONNECT localhost:" + ports[1] + " HTTP/1.1");
            assertThat(StringUtils.countMatches(server.console(), "opened with ann chat"))
                    .isEqualTo(3);

            String plan = """
                    steps:
                      - websocket-connect: wss://localhost:%s
                      - websocket-send: hello
                      - websocket-await: {expect: {text: hello}}
                      - websocket-close:
                    """.formatted(ports[1]);
            assertThat(YamlPlans.run(folder, plan).assertExit(1).console()).contains("is not trusted");
            YamlPlans.run(folder, plan, "trustStore=" + Certificates.file("ca.pem"))
                    .assertExit(0);
            server.awaitConsole("closed with 1000");
        }
    }

    /** The server echoes only once its ping has been answered. */
    private static WebSocket echo(ClientSettings settings, String url, SocketInbox inbox) throws Exception {
        WebRequest request = WebRequest.get(URI.create(url))
                .withHeaders(Headers.of("X-User", "ann", "Sec-WebSocket-Protocol", "chat"));
        WebSocket socket;
        try (WebClient client = new Connector(settings).newClient()) {
            socket = WebSocket.open(client, request, TIMEOUT, inbox);
        }
        socket.sendText("é😀", TIMEOUT);
        assertThat(inbox.next()).isEqualTo("é😀");
        for (int size : List.of(0, 125, 126, 65_535, 65_536, 5_000_000)) {
            byte[] message = new byte[size];
            new Random(size).nextBytes(message);
            socket.sendBinary(message, TIMEOUT);
            assertThat((byte[]) inbox.next()).isEqualTo(message);
        }
        return socket;
    }
}
