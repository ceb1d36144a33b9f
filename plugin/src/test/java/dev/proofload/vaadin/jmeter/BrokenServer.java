package dev.proofload.vaadin.jmeter;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.function.FailableConsumer;

/** An app whose page loads, on a bare socket, so that its answer to messages or to push can break in any way. */
final class BrokenServer implements AutoCloseable {
    private static final String INIT = """
            {"appConfig": {"v-uiId": 0, "uidl": {"syncId": 0, "clientId": 0, "changes": [
              {"node": 1, "type": "put", "feat": 0, "key": "tag", "value": "body"},
              {"node": 1, "type": "put", "feat": 4, "key": "ui-navigate", "value": "c"},
              {"node": 1, "type": "put", "feat": 5, "key": "pushMode", "value": "%s"},
              {"node": 1, "type": "put", "feat": 5, "key": "parameters", "nodeValue": 2},
              {"node": 2, "type": "put", "feat": 6, "key": "transport", "value": "%s"}]}}}
            """;
    private static final String HEAD = "HTTP/1.1 200 OK\r\nConnection: close\r\n";

    enum Fault {
        SILENT,
        TRICKLING,
        ENDLESS,
        RESETTING,
        HTML,
        DEEP
    }

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger open = new AtomicInteger();
    private final String channel;
    private final Fault fault;

    /** The channel that breaks is {@code http}, {@code websocket} or {@code long-polling}. */
    BrokenServer(String channel, Fault fault) throws IOException {
        this.channel = channel;
        this.fault = fault;
        threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                threads.submit(() -> serve(client));
            }
        });
    }

    int port() {
        return server.getLocalPort();
    }

    int openConnections() {
        return open.get();
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }

    private Void serve(Socket client) throws Exception {
        open.incrementAndGet();
        try (client) {
            BufferedReader in =
                    new BufferedReader(new InputStreamReader(client.getInputStream(), StandardCharsets.ISO_8859_1));
            String request = in.lines().takeWhile(line -> !line.isEmpty()).collect(Collectors.joining("\n", "", "\n"));
            OutputStream out = client.getOutputStream();
            if (request.contains("Sec-WebSocket-Key")) {
                acceptWebSocket(request, out);
                frame(out, "7|id|0|X|");
                in.read();
                misbehave(client, text -> frame(out, text), true);
            } else if (request.contains("v-r=uidl") || request.contains("v-r=push")) {
                write(out, HEAD + (fault == Fault.RESETTING ? "Content-Length: 999\r\n\r\n" : "\r\n"));
                misbehave(client, text -> write(out, text), request.contains("v-r=push"));
            } else {
                String init = INIT.formatted(channel.equals("http") ? "DISABLED" : "AUTOMATIC", channel);
                write(out, HEAD + "\r\n" + (request.contains("v-r=init") ? init : "<base href='/'>"));
            }
            if (!request.contains("Sec-WebSocket-Key")) {
                client.shutdownOutput();
            }
            in.transferTo(Writer.nullWriter());
        } finally {
            open.decrementAndGet();
        }
        return null;
    }

    private void misbehave(Socket client, FailableConsumer<String, IOException> out, boolean framed) throws Exception {
        String deep = "[".repeat(500);
        switch (fault) {
            case SILENT -> client.getInputStream().transferTo(OutputStream.nullOutputStream());
            case HTML -> out.accept("<html><title>Under maintenance</title></html>");
            case DEEP -> out.accept((framed ? deep.length() + "|" : "") + deep);
            case RESETTING -> {
                client.setSoLinger(true, 0);
                client.close();
            }
            case ENDLESS, TRICKLING -> {
                out.accept(framed ? (fault == Fault.ENDLESS ? "99999999999|" : "9999|") : "{");
                while (true) {
                    out.accept(" ".repeat(fault == Fault.ENDLESS ? 60_000 : 1));
                    Thread.sleep(fault == Fault.ENDLESS ? 0 : 50);
                }
            }
        }
    }

    private static void acceptWebSocket(String request, OutputStream out) throws Exception {
        String key = StringUtils.substringBetween(request, "Sec-WebSocket-Key: ", "\n")
                + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
        byte[] proof = MessageDigest.getInstance("SHA-1").digest(key.getBytes(StandardCharsets.UTF_8));
        write(
                out,
                "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: "
                        + Base64.getEncoder().encodeToString(proof) + "\r\n\r\n");
    }

    private static void frame(OutputStream out, String text) throws IOException {
        int length = text.length();
        write(
                out,
                "\u0081" + (length < 126 ? "" + (char) length : "~" + (char) (length >> 8) + (char) (length & 0xff))
                        + text);
    }

    private static void write(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(StandardCharsets.ISO_8859_1));
    }
}
