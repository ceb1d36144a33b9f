package dev.proofload.net.tls;

import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.function.BiConsumer;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jetbrains.annotations.Nullable;

/**
 * The client's side of TLS, from {@link TlsSettings} alone: JMeter makes the JVM's defaults accept any server, so none
 * of those is used. Making one reads the files. Safe for any thread.
 */
public final class TlsClient {
    private final KeyManager @Nullable [] keys;
    private final TrustManager[] trust;

    /** @param unverified hears the server and the reason, for each certificate that is accepted without trust */
    public TlsClient(TlsSettings settings, boolean verify, BiConsumer<String, String> unverified) {
        keys = settings.keyManagers().map(KeyManagerFactory::getKeyManagers).orElse(null);
        X509ExtendedTrustManager strict = settings.insecure()
                ? null
                : (X509ExtendedTrustManager) settings.trustManagers().getTrustManagers()[0];
        trust = new TrustManager[] {verify && strict != null ? strict : new Lenient(strict, unverified)};
    }

    /**
     * A context holds the sessions that can be resumed, so each user needs its own to cost the server a whole handshake.
     *
     * @param otherKeys used unless the settings name a client certificate
     */
    public SSLContext newContext(KeyManager @Nullable [] otherKeys) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys == null ? otherKeys : keys, trust, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this Java has no TLS", e);
        }
    }

    /** An engine that holds the certificate against the host's name, and offers these protocols by ALPN. */
    public static SSLEngine newEngine(SSLContext context, String host, int port, String... protocols) {
        SSLEngine engine = context.createSSLEngine(host, port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        parameters.setApplicationProtocols(protocols);
        // Java names only a host with a dot in it, and browsers any.
        if (host.indexOf('.') < 0 && host.matches("[a-z]([a-z0-9-]{0,61}[a-z0-9])?")) {
            parameters.setServerNames(List.of(new SNIHostName(host)));
        }
        engine.setSSLParameters(parameters);
        return engine;
    }

    /** Accepts any server. With a strict manager, it tells of those that one would refuse. */
    private static final class Lenient extends X509ExtendedTrustManager {
        private final @Nullable X509ExtendedTrustManager strict;
        private final BiConsumer<String, String> unverified;

        Lenient(@Nullable X509ExtendedTrustManager strict, BiConsumer<String, String> unverified) {
            this.strict = strict;
            this.unverified = unverified;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {
            try {
                if (strict != null) {
                    strict.checkServerTrusted(chain, type, engine);
                }
            } catch (CertificateException e) {
                unverified.accept(
                        engine.getPeerHost() + ":" + engine.getPeerPort(),
                        String.valueOf(ExceptionUtils.getRootCause(e).getMessage()));
            }
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {
            throw onlyForEngines();
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {
            throw onlyForEngines();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {
            throw onlyForEngines();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {
            throw onlyForEngines();
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {
            throw onlyForEngines();
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }

        private static UnsupportedOperationException onlyForEngines() {
            return new UnsupportedOperationException("only a client's engine uses this manager");
        }
    }
}
