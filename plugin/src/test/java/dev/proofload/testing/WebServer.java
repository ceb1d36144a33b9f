package dev.proofload.testing;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.proofload.process.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import javax.net.ssl.SSLParameters;

/** A real HTTP server on loopback that counts what reaches it. */
public final class WebServer implements AutoCloseable {
    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final ExecutorService workers = Executors.newCachedThreadPool();
    private final AtomicInteger requests = new AtomicInteger();
    private final Set<Integer> clientPorts = ConcurrentHashMap.newKeySet();

    /** Answers with the body it returns. */
    public interface Page {
        String serve(HttpExchange exchange) throws Exception;
    }

    public WebServer() throws IOException {
        this(HttpServer.create());
    }

    /** Serves HTTPS as localhost, with a certificate that ca.pem of {@link Certificates} vouches for. */
    public static WebServer secure() throws IOException, GeneralSecurityException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(Certificates.serverContext()));
        return new WebServer(server);
    }

    /** The same, for clients whose certificate ca.pem vouches for. */
    public static WebServer mutual() throws IOException, GeneralSecurityException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(Certificates.serverContext()) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters tls = getSSLContext().getDefaultSSLParameters();
                tls.setNeedClientAuth(true);
                connection.setSSLParameters(tls);
            }
        });
        return new WebServer(server);
    }

    private WebServer(HttpServer unbound) throws IOException {
        server = unbound;
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1000);
        server.setExecutor(workers);
        server.start();
    }

    /** A loopback port on which nothing listens. */
    public static int closedPort() throws IOException {
        return Ports.free();
    }

    /** Serves the page, and returns its URL. */
    public String page(String path, int status, Page page) {
        return page(path, exchange -> status, page);
    }

    /** A page that answers "ok", with 503 for the requests whose number, from 1, the test picks. */
    public String failingPage(String path, IntPredicate fails) {
        AtomicInteger number = new AtomicInteger();
        return page(path, exchange -> fails.test(number.incrementAndGet()) ? 503 : 200, exchange -> "ok");
    }

    /** The status is asked for after the body. */
    public String page(String path, ToIntFunction<HttpExchange> status, Page page) {
        server.createContext(path, exchange -> {
            requests.incrementAndGet();
            clientPorts.add(exchange.getRemoteAddress().getPort());
            try (exchange) {
                byte[] body = page.serve(exchange).getBytes(StandardCharsets.UTF_8);
                exchange.sendResponseHeaders(status.applyAsInt(exchange), body.length == 0 ? -1 : body.length);
                exchange.getResponseBody().write(body);
            } catch (Exception e) {
                throw new IOException(e);
            }
        });
        return (server instanceof HttpsServer ? "https://localhost:" : "http://127.0.0.1:")
                + server.getAddress().getPort()
                + path;
    }

    /** A page that answers "ok" after working this long. */
    public String slowPage(String path, long millis) {
        return page(path, 200, exchange -> {
            Thread.sleep(millis);
            return "ok";
        });
    }

    public int requests() {
        return requests.get();
    }

    public int connections() {
        return clientPorts.size();
    }

    @Override
    public void close() {
        server.stop(0);
        workers.shutdownNow();
    }
}
