package dev.proofload.distributed;

import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.RMISocketFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.jmeter.util.JMeterUtils;

/**
 * Makes every RMI socket of this JVM, JMeter's included. Left to itself JMeter listens on all addresses when TLS is off,
 * and when it is on sends the path and password of one side's keystore for the other to open.
 */
public final class RmiSockets extends RMISocketFactory {
    public static final Field<Duration> ENGINE_TIMEOUT = Field.of(
                    "engineTimeout",
                    "Engine timeout (s)",
                    "How long an engine or a controller may be silent before it is taken for lost.",
                    "20",
                    Parsers.seconds(2))
            .following("proofload.engineTimeout");

    private final RMIClientSocketFactory client;
    private final RMIServerSocketFactory server;

    private RmiSockets(RMIClientSocketFactory client, RMIServerSocketFactory server) {
        this.client = client;
        this.server = server;
    }

    /** Call once, before any use of RMI. Whatever this JVM then exports listens on this address alone. */
    public static void install(InetAddress address, Map<String, String> properties) throws IOException {
        System.setProperty("java.rmi.server.hostname", address.getHostAddress());
        String millis = String.valueOf(engineTimeout(properties).toMillis());
        System.setProperty("sun.rmi.transport.tcp.responseTimeout", millis);
        System.setProperty("sun.rmi.transport.tcp.handshakeTimeout", millis);
        if (JMeterUtils.getJMeterProperties() != null) {
            // JMeter then passes no factories of its own, and gets these.
            JMeterUtils.setProperty("server.rmi.ssl.disable", "true");
        }
        Optional<RmiTls> tls = RmiTls.of(properties);
        setSocketFactory(new RmiSockets(
                tls.map(RmiTls::client).orElse(Socket::new),
                tls.map(settings -> settings.server(address)).orElse(port -> new ServerSocket(port, 0, address))));
    }

    public static Duration engineTimeout(Map<String, String> properties) {
        return ENGINE_TIMEOUT.parse(properties.getOrDefault(ENGINE_TIMEOUT.parameter(), ENGINE_TIMEOUT.defaultText()));
    }

    public static <T extends Remote> T lookUp(InetAddress host, int port, String name, Class<T> type)
            throws RemoteException, NotBoundException {
        return type.cast(LocateRegistry.getRegistry(host.getHostAddress(), port).lookup(name));
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return client.createSocket(host, port);
    }

    @Override
    public ServerSocket createServerSocket(int port) throws IOException {
        return server.createServerSocket(port);
    }
}
