package dev.proofload.system.vaadin;

import dev.proofload.concurrent.Daemons;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Product;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * A company's load balancer on loopback: HTTPS with a self-signed certificate, WebSockets, and a sticky cookie. A
 * request with a session but without that cookie is answered 502, as if it had reached another node.
 */
public final class ReverseProxy implements AutoCloseable {
    private static final String PASSWORD = "not-a-secret";
    private static final String STICKY = "NODE=a";
    private static final Path KEYS = makeCertificate();

    private final ServerSocket server;
    private final int backend;
    private final ExecutorService threads = Executors.newCachedThreadPool(Daemons.named("proxy"));
    private final Set<Socket> clients = ConcurrentHashMap.newKeySet();
    private final Set<Socket> pushClients = ConcurrentHashMap.newKeySet();
    private final List<String> pushRequests = new CopyOnWriteArrayList<>();
    private volatile boolean passesWebSockets = true;

    public ReverseProxy(int backendPort) throws IOException, GeneralSecurityException {
        backend = backendPort;
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(
                KeyStore.getInstance(KEYS.resolve("proxy.p12").toFile(), PASSWORD.toCharArray()),
                PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        server = tls.getServerSocketFactory().createServerSocket(0, 100, InetAddress.getLoopbackAddress());
        threads.submit(this::accept);
    }

    /** The certificate as PEM, valid for 127.0.0.1 and localhost. */
    public static Path certificate() {
        return KEYS.resolve("proxy.pem");
    }

    public int port() {
        return server.getLocalPort();
    }

    /** The gallery's start page through this proxy. */
    public URI address() {
        return URI.create("https://127.0.0.1:" + port() + Gallery.CONTEXT_PATH + "/");
    }

    /** The transport that each push request so far has named. */
    public List<String> pushRequests() {
        return pushRequests;
    }

    public int openPushConnections() {
        return pushClients.size();
    }

    public void refuseWebSockets() {
        passesWebSockets = false;
    }

    public void cutPushConnections() {
        pushClients.forEach(IOUtils::closeQuietly);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(server);
        clients.forEach(IOUtils::closeQuietly);
        threads.shutdownNow();
    }

    private Void accept() throws IOException {
        while (true) {
            Socket client = server.accept();
            client.setTcpNoDelay(true);
            clients.add(client);
            threads.submit(() -> serve(client));
        }
    }

    /** One request to a connection, so that bodies and frames can pass unread. */
    private Void serve(Socket client) throws IOException {
        try (client;
                Socket app = new Socket(InetAddress.getLoopbackAddress(), backend)) {
            app.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(client.getInputStream());
            String request = readHead(in);
            boolean upgrade = StringUtils.containsIgnoreCase(request, "\r\nUpgrade: websocket");
            if (request.contains("v-r=push")) {
                pushRequests.add(StringUtils.substringBetween(request, "X-Atmosphere-Transport=", "&"));
                pushClients.add(client);
            }
            if ((request.contains("JSESSIONID=") && !request.contains(STICKY)) || (upgrade && !passesWebSockets)) {
                write(client, "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n");
                return null;
            }
            write(
                    app,
                    (upgrade ? request : closing(request)) + "X-Forwarded-Proto: https\r\nX-Forwarded-Port: " + port()
                            + "\r\n");
            threads.submit(() -> {
                try (app) {
                    return in.transferTo(app.getOutputStream());
                }
            });
            InputStream out = new BufferedInputStream(app.getInputStream());
            String reply = readHead(out);
            write(
                    client,
                    (upgrade ? reply : closing(reply))
                            + (request.contains(STICKY)
                                    ? ""
                                    : "Set-Cookie: " + STICKY + "; Path=/; Max-Age=3600; Secure\r\n"));
            out.transferTo(client.getOutputStream());
            return null;
        } finally {
            clients.remove(client);
            pushClients.remove(client);
        }
    }

    private static String closing(String head) {
        return head.replaceAll("(?im)^(Connection|Keep-Alive):.*\r\n", "") + "Connection: close\r\n";
    }

    /** Without the empty line that ends it. */
    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (!StringUtils.endsWith(head, "\r\n\r\n")) {
            int next = in.read();
            if (next < 0) {
                throw new IOException("closed before the end of the headers");
            }
            head.append((char) next);
        }
        return head.substring(0, head.length() - 2);
    }

    private static void write(Socket to, String head) throws IOException {
        to.getOutputStream().write((head + "\r\n").getBytes(StandardCharsets.ISO_8859_1));
    }

    private static Path makeCertificate() {
        Path folder = Product.scratch("proxy");
        for (String job : List.of(
                "-genkeypair -keyalg EC -dname CN=proxy -validity 2 -ext san=ip:127.0.0.1,dns:localhost",
                "-exportcert -rfc -file proxy.pem")) {
            new Command(Path.of(System.getProperty("java.home"), "bin", "keytool")
                            .toString())
                    .with((job + " -alias proxy -keystore proxy.p12 -storepass " + PASSWORD).split(" "))
                    .in(folder)
                    .run()
                    .assertExit(0);
        }
        return folder;
    }
}
