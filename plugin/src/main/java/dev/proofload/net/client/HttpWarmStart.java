package dev.proofload.net.client;

import dev.proofload.net.ClientSettings;
import dev.proofload.net.HttpProtocol;
import dev.proofload.net.LoopbackServer;
import dev.proofload.net.NetFailure;
import dev.proofload.net.WebRequest;
import java.io.BufferedReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jetbrains.annotations.Nullable;

/** Sends requests to a server inside this JVM, on new connections and on kept ones. */
public final class HttpWarmStart {
    private static final int CLIENTS = 2;
    private static final int REQUESTS_EACH = 2;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private HttpWarmStart() {}

    public static void run() throws IOException {
        try (LoopbackServer server = LoopbackServer.http()) {
            send(server, HttpProtocol.HTTP_1_1);
        }
    }

    /** For a client that may speak HTTP/2. */
    public static void http2() throws IOException {
        try (LoopbackServer server = new LoopbackServer(HttpWarmStart::serveHttp2)) {
            send(server, HttpProtocol.HTTP_2);
        }
    }

    public static void webSocket() throws IOException, InterruptedException {
        CountDownLatch heard = new CountDownLatch(1);
        WebSocket.Listener listener = new WebSocket.Listener() {
            @Override
            public void onText(String message) {
                heard.countDown();
            }

            @Override
            public void onEnd(int code, String reason, @Nullable NetFailure failure) {}
        };
        try (LoopbackServer server = new LoopbackServer(HttpWarmStart::serveWebSocket);
                WebClient client = new Connector(ClientSettings.DEFAULT).newClient()) {
            WebSocket socket = WebSocket.open(client, request(server), TIMEOUT, listener);
            socket.sendText("hello", TIMEOUT);
            boolean greeted = heard.await(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            socket.abort();
            if (!greeted) {
                throw new IOException("The WebSocket heard nothing");
            }
        }
    }

    private static void send(LoopbackServer server, HttpProtocol protocol) throws IOException {
        Connector connector = new Connector(ClientSettings.DEFAULT.withProtocol(protocol));
        for (int count = 0; count < CLIENTS; count++) {
            try (WebClient client = connector.newClient()) {
                for (int sent = 0; sent < REQUESTS_EACH; sent++) {
                    client.send(request(server), TIMEOUT);
                }
            }
        }
    }

    /** By a name, as users go, but without asking a name server. */
    private static WebRequest request(LoopbackServer server) {
        return WebRequest.get(URI.create("http://localhost:" + server.port()))
                .withResolver(name -> new InetAddress[] {InetAddress.getLoopbackAddress()});
    }

    /** Settings, and then status 200 and two bytes on each stream. */
    private static void serveHttp2(InputStream requests, OutputStream out) throws IOException {
        DataInputStream in = new DataInputStream(requests);
        in.skipNBytes(Http2Frames.PREFACE.length);
        out.write(HexFormat.of().parseHex("000000040000000000"));
        while (true) {
            int length = in.readInt() >>> 8;
            in.readByte();
            int stream = in.readInt();
            in.skipNBytes(length);
            if (stream != 0) {
                String id = HexFormat.of().toHexDigits(stream);
                out.write(HexFormat.of().parseHex("0000010104" + id + "88" + "0000020001" + id + "6f6b"));
            }
        }
    }

    /** The handshake, and one text. */
    private static void serveWebSocket(InputStream requests, OutputStream out) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(requests, StandardCharsets.ISO_8859_1));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            if (line.startsWith("Sec-WebSocket-Key")) {
                String accept = WebSocket.acceptFor(line.substring(line.indexOf(' ') + 1));
                out.write(("HTTP/1.1 101 OK\r\nSec-WebSocket-Accept: " + accept + "\r\n\r\n")
                        .getBytes(StandardCharsets.US_ASCII));
                out.write(HexFormat.of().parseHex("81026f6b"));
            }
        }
    }
}
