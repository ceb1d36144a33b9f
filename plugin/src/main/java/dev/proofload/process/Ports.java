package dev.proofload.process;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds loopback ports that nothing listens on. Thread-safe. */
public final class Ports {
    private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

    private Ports() {}

    /** A free port that this JVM has not handed out before, since its first taker may not have bound it yet. */
    public static int free() {
        while (true) {
            try (ServerSocket socket = bind(0)) {
                if (HANDED_OUT.add(socket.getLocalPort())) {
                    reserve(socket);
                    return socket.getLocalPort();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public static boolean isFree(int port) {
        try (ServerSocket socket = bind(port)) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    /**
     * Leaves a closed connection waiting on the port. For about a minute the system then gives the port to no other
     * process that asks for a free one, while a server that names it can still bind it.
     */
    private static void reserve(ServerSocket socket) throws IOException {
        try (Socket client = new Socket()) {
            client.connect(socket.getLocalSocketAddress());
            socket.accept().close();
        }
    }

    private static ServerSocket bind(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
