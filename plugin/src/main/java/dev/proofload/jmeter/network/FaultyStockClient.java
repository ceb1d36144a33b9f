package dev.proofload.jmeter.network;

import dev.proofload.net.fault.NetworkFaults;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.apache.http.HttpHost;
import org.apache.http.client.methods.HttpRequestBase;
import org.apache.http.client.protocol.HttpClientContext;
import org.apache.http.config.Lookup;
import org.apache.http.conn.socket.ConnectionSocketFactory;
import org.apache.http.conn.socket.LayeredConnectionSocketFactory;
import org.apache.http.conn.socket.PlainConnectionSocketFactory;
import org.apache.http.protocol.HttpContext;
import org.apache.jmeter.protocol.http.sampler.HTTPHC4Impl;
import org.apache.jmeter.protocol.http.sampler.HTTPSampleResult;
import org.apache.jmeter.protocol.http.sampler.HTTPSamplerBase;
import org.apache.jmeter.protocol.http.sampler.hc.LazyLayeredConnectionSocketFactory;
import org.jspecify.annotations.Nullable;

/** JMeter's own HTTP client, which differs only in that its sockets are {@link FaultySocket}s. For one user. */
final class FaultyStockClient extends HTTPHC4Impl {
    /** HttpClient looks here before it uses its own socket factories. */
    private static final String FACTORIES = "http.socket-factory-registry";

    private static final LayeredConnectionSocketFactory TLS = new LazyLayeredConnectionSocketFactory();

    private final NetworkFaults faults;
    private final Lookup<ConnectionSocketFactory> factories;

    FaultyStockClient(HTTPSamplerBase sampler, NetworkFaults faults) {
        super(sampler);
        this.faults = faults;
        factories = scheme ->
                new Sockets("https".equalsIgnoreCase(scheme) ? TLS : PlainConnectionSocketFactory.INSTANCE, faults);
    }

    @Override
    protected void handleMethod(String method, HTTPSampleResult result, HttpRequestBase request, HttpContext context)
            throws IOException {
        faults.requireAccepted();
        context.setAttribute(FACTORIES, factories);
        super.handleMethod(method, result, request, context);
    }

    private record Sockets(ConnectionSocketFactory own, NetworkFaults faults)
            implements LayeredConnectionSocketFactory {
        @Override
        public Socket createSocket(HttpContext context) {
            return new FaultySocket(faults);
        }

        @Override
        public Socket connectSocket(
                int timeout,
                Socket socket,
                HttpHost host,
                InetSocketAddress server,
                @Nullable InetSocketAddress source,
                HttpContext context)
                throws IOException {
            Socket connected = own.connectSocket(timeout, socket, host, server, source, context);
            if (!HttpClientContext.adapt(context).getHttpRoute().isTunnelled() || own.equals(TLS)) {
                noteEstablished(socket);
            }
            return connected;
        }

        @Override
        public Socket createLayeredSocket(Socket tunnel, String host, int port, HttpContext context)
                throws IOException {
            Socket secure = TLS.createLayeredSocket(tunnel, host, port, context);
            noteEstablished(tunnel);
            return secure;
        }

        private static void noteEstablished(Socket socket) {
            if (socket instanceof FaultySocket faulty) {
                faulty.noteEstablished();
            }
        }
    }
}
