package dev.proofload.system.abuse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongFunction;

/** A server on loopback that begins a proper answer in some protocol and never finishes it. Thread-safe. */
final class HostileServer implements AutoCloseable {
    enum Fault {
        HANGS,
        RESETS,
        /** A byte at a time, each well within any timeout, from the answer's first. */
        TRICKLES_FROM_THE_START,
        TRICKLES_ITS_BODY,
        NEVER_ENDS
    }

    /** How an answer starts, and the pieces that follow, with one character for each byte. */
    record Answer(String start, LongFunction<String> piece) {
        private static final String HTTP = "HTTP/1.1 200 OK\r\nX-Padding: " + "x".repeat(10_000) + "\r\n\r\n";

        static final Answer JSON_LIST = new Answer(HTTP + "[", n -> "{\"id\":" + n + "},");
        static final Answer ONE_LINE = new Answer(HTTP, n -> "words without end ");
        /** An empty SETTINGS frame, then frames of a type that HTTP/2 tells clients to skip. */
        static final Answer HTTP_2 = new Answer("\0\0\0\4\0\0\0\0\0", n -> "\0\20\0\177\0\0\0\0\0" + "x".repeat(4096));
        /** CONNACK for MQTT 3.1.1, then messages of 16 KB that nobody asked for. */
        static final Answer MQTT = new Answer("\40\2\0\0", n -> "\60\200\200\1\0\1t" + "x".repeat(16_381));
    }

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();

    HostileServer(Fault fault, Answer answer) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket client = server.accept();
                open.add(client);
                threads.submit(() -> {
                    try (client) {
                        misbehave(client, fault, answer);
                    } finally {
                        open.remove(client);
                    }
                    return null;
                });
            }
        });
    }

    String address() {
        return "127.0.0.1:" + server.getLocalPort();
    }

    /** Clients that have not hung up. */
    int connections() {
        return open.size();
    }

    private static void misbehave(Socket client, Fault fault, Answer answer) throws IOException, InterruptedException {
        client.getInputStream().read(new byte[8192]);
        OutputStream out = new BufferedOutputStream(client.getOutputStream());
        if (fault == Fault.HANGS) {
            client.getInputStream().transferTo(OutputStream.nullOutputStream());
            return;
        }
        send(answer.start(), out, fault == Fault.TRICKLES_FROM_THE_START);
        out.flush();
        client.setSoLinger(true, 0);
        for (long n = 0; fault != Fault.RESETS; n++) {
            send(answer.piece().apply(n), out, fault != Fault.NEVER_ENDS);
        }
    }

    private static void send(String text, OutputStream out, boolean slowly) throws IOException, InterruptedException {
        if (!slowly) {
            out.write(text.getBytes(ISO_8859_1));
            return;
        }
        for (byte one : text.getBytes(ISO_8859_1)) {
            out.write(one);
            out.flush();
            Thread.sleep(50);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        for (Socket socket : open) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
