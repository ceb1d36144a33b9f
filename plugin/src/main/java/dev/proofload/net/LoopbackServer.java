package dev.proofload.net;

import dev.proofload.concurrent.Daemons;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;

/** A server inside this JVM, for a client to load its classes against. It serves one connection at a time. */
public final class LoopbackServer implements AutoCloseable {
    public static final String HOST = InetAddress.getLoopbackAddress().getHostAddress();

    private static final int END_OF_HEAD = 0x0d0a0d0a;
    private static final byte[] HTTP_REPLY = """
            HTTP/1.1 200 OK\r
            Content-Type: text/plain; charset=utf-8\r
            Set-Cookie: a=b; Path=/\r
            Content-Length: 2\r
            \r
            ok""".getBytes(StandardCharsets.US_ASCII);

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    /** Answers one connection until it ends. */
    public interface Protocol {
        void serve(InputStream in, OutputStream out) throws IOException;
    }

    public LoopbackServer(Protocol protocol) throws IOException {
        Daemons.named("loopback").newThread(() -> accept(protocol)).start();
    }

    /** Answers each request that has no body. */
    public static LoopbackServer http() throws IOException {
        return new LoopbackServer((in, out) -> {
            int lastFour = 0;
            for (int next = in.read(); next >= 0; next = in.read()) {
                lastFour = lastFour << Byte.SIZE | next;
                if (lastFour == END_OF_HEAD) {
                    out.write(HTTP_REPLY);
                }
            }
        });
    }

    public int port() {
        return listener.getLocalPort();
    }

    public String url() {
        return "http://" + (HOST.contains(":") ? "[" + HOST + "]" : HOST) + ":" + port() + "/";
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private void accept(Protocol protocol) {
        while (!listener.isClosed()) {
            try (Socket client = listener.accept()) {
                client.setTcpNoDelay(true);
                protocol.serve(client.getInputStream(), client.getOutputStream());
            } catch (IOException ended) {
                // The client has gone, or this server is closed.
            }
        }
    }
}
