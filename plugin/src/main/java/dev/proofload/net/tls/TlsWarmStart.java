package dev.proofload.net.tls;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.HexFormat;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import javax.security.auth.x500.X500Principal;

/** Shakes hands with itself in memory, since Java's first handshake takes some tenths of a second. */
public final class TlsWarmStart {
    private static final int SEQUENCE = 0x30;
    private static final int BIT_STRING = 0x03;
    private static final int UTC_TIME = 0x17;
    private static final byte[] SERIAL_NUMBER_ONE = HexFormat.of().parseHex("020101");
    private static final byte[] ECDSA_WITH_SHA256 = HexFormat.of().parseHex("300a06082a8648ce3d040302");
    private static final int MOST_RECORDS = 16;

    /** Enough for the arithmetic of the key exchange to be compiled. */
    private static final int HANDSHAKES = 12;

    private TlsWarmStart() {}

    public static void run() throws GeneralSecurityException, IOException {
        SSLContext context = selfTrusting();
        for (int count = 0; count < HANDSHAKES; count++) {
            String version = count % 2 == 0 ? "TLSv1.3" : "TLSv1.2";
            SSLEngine client = context.createSSLEngine();
            SSLEngine server = context.createSSLEngine();
            client.setUseClientMode(true);
            client.setEnabledProtocols(new String[] {version});
            server.setUseClientMode(false);
            ByteBuffer request = ByteBuffer.allocate(1);
            int received = 0;
            for (int record = 0; received == 0; record++) {
                if (record == MOST_RECORDS) {
                    throw new SSLException("The handshake did not end");
                }
                received = pass(client, request, server);
                pass(server, ByteBuffer.allocate(0), client);
            }
        }
        Signature.getInstance("RSASSA-PSS");
    }

    /** Hands over the next record, if there is one, and answers how many bytes of data were in it. */
    private static int pass(SSLEngine from, ByteBuffer data, SSLEngine to) throws SSLException {
        ByteBuffer wire = ByteBuffer.allocate(from.getSession().getPacketBufferSize());
        ByteBuffer plain = ByteBuffer.allocate(to.getSession().getApplicationBufferSize());
        from.wrap(data, wire);
        wire.flip();
        while (wire.hasRemaining() && to.unwrap(wire, plain).bytesConsumed() > 0) {
            for (Runnable task = to.getDelegatedTask(); task != null; task = to.getDelegatedTask()) {
                task.run();
            }
        }
        return plain.position();
    }

    private static SSLContext selfTrusting() throws GeneralSecurityException, IOException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(256);
        KeyPair pair = generator.generateKeyPair();
        // Unlike PKCS12, this type does not spend time on protecting the key.
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("self", pair.getPrivate(), new char[0], new Certificate[] {selfSigned(pair)});
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, new char[0]);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    /** The fields of RFC 5280, 4.1, since Java has no public way to make a certificate. */
    private static Certificate selfSigned(KeyPair pair) throws GeneralSecurityException {
        byte[] name = new X500Principal("CN=self").getEncoded();
        byte[] validity = der(SEQUENCE, time("000101000000Z"), time("491231000000Z"));
        byte[] signed = der(
                SEQUENCE,
                SERIAL_NUMBER_ONE,
                ECDSA_WITH_SHA256,
                name,
                validity,
                name,
                pair.getPublic().getEncoded());
        Signature signature = Signature.getInstance("SHA256withECDSA");
        signature.initSign(pair.getPrivate());
        signature.update(signed);
        byte[] whole = der(SEQUENCE, signed, ECDSA_WITH_SHA256, der(BIT_STRING, new byte[1], signature.sign()));
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(whole));
    }

    private static byte[] time(String text) {
        return der(UTC_TIME, text.getBytes(StandardCharsets.US_ASCII));
    }

    private static byte[] der(int tag, byte[]... parts) {
        byte[] content = Bytes.concat(parts);
        int size = content.length;
        byte[] length = size < 0x80
                ? new byte[] {(byte) size}
                : size < 0x100
                        ? new byte[] {(byte) 0x81, (byte) size}
                        : new byte[] {(byte) 0x82, (byte) (size >> 8), (byte) size};
        return Bytes.concat(new byte[] {(byte) tag}, length, content);
    }
}
