package dev.proofload.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A server on loopback that says whatever a test wants, byte for byte, and logs the requests that it read. */
public final class RawServer implements AutoCloseable {
    public static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

    private final ServerSocket listener = new ServerSocket(0, 1000, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Semaphore hangUps = new Semaphore(0);

    /** Serves one connection, which is closed afterwards. */
    public interface Script {
        void serve(Peer peer) throws Exception;
    }

    /** One connection. */
    public final class Peer {
        private final Socket socket;
        private final int number;

        private Peer(Socket socket, int number) {
            this.socket = socket;
            this.number = number;
        }

        public Socket socket() {
            return socket;
        }

        /** From 1. */
        public int number() {
            return number;
        }

        /** Up to the blank line. It throws when the client hangs up, which ends the script. */
        public String readHead() throws IOException {
            InputStream in = socket.getInputStream();
            ByteArrayOutputStream head = new ByteArrayOutputStream();
            for (int last = 0; last != 0x0d0a0d0a; ) {
                int next = in.read();
                if (next < 0) {
                    throw new IOException("the client hung up");
                }
                head.write(next);
                last = last << 8 | next;
            }
            requests.add(head.toString(StandardCharsets.ISO_8859_1));
            return head.toString(StandardCharsets.ISO_8859_1);
        }

        public void write(String text) throws IOException {
            write(text.getBytes(StandardCharsets.ISO_8859_1));
        }

        public void write(byte[] bytes) throws IOException {
            socket.getOutputStream().write(bytes);
        }

        /** Says nothing until the client hangs up. */
        public void hang() throws IOException {
            socket.getInputStream().readAllBytes();
        }
    }

    public RawServer(Script script) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket socket = listener.accept();
                sockets.add(socket);
                Peer peer = new Peer(socket, sockets.size());
                threads.submit(() -> {
                    try (socket) {
                        socket.setTcpNoDelay(true);
                        script.serve(peer);
                        return null;
                    } finally {
                        hangUps.release();
                    }
                });
            }
        });
    }

    /** Gives this answer to every request, and keeps the connection. */
    public static RawServer answering(String reply) throws IOException {
        return new RawServer(peer -> {
            while (true) {
                peer.readHead();
                peer.write(reply);
            }
        });
    }

    /** Gives this answer to one request, and hangs up. */
    public static RawServer answeringOnce(String reply) throws IOException {
        return new RawServer(peer -> {
            peer.readHead();
            peer.write(reply);
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    public URI url(String path) {
        return URI.create("http://127.0.0.1:" + port() + path);
    }

    public List<String> requests() {
        return requests;
    }

    public int connections() {
        return sockets.size();
    }

    /** Waits until one more connection has been closed on this side. */
    public void awaitHangUp() throws InterruptedException {
        if (!hangUps.tryAcquire(30, TimeUnit.SECONDS)) {
            throw new AssertionError("the connection is still open");
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (Socket socket : sockets) {
            socket.close();
        }
        threads.shutdownNow();
    }
}
