package dev.proofload.testing;

import dev.proofload.net.tls.TlsSettings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/** An authority, a server certificate for localhost and client certificates, made once with the openssl program. */
public final class Certificates {
    public static final String PASSWORD = "open-sesame";
    private static Path folder;

    private Certificates() {}

    /**
     * One of ca.pem, other-ca.pem, server.pem, server.key, client.pem, client.key (PKCS#8), client-pkcs1.key,
     * client-encrypted.key and client.p12.
     */
    public static synchronized Path file(String name) {
        if (folder == null) {
            try {
                folder = Files.createTempDirectory(
                        Files.createDirectories(Path.of("target").toAbsolutePath()), "tls");
                make();
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException("The certificates need openssl, which scripts/test installs", e);
            }
        }
        return folder.resolve(name);
    }

    /** A client's settings that trust one of the authorities. */
    public static TlsSettings trusting(String authority) {
        return new TlsSettings(Optional.of(file(authority)), "", false, Optional.empty(), Optional.empty(), "");
    }

    public static SSLContext serverContext() throws GeneralSecurityException {
        TlsSettings files = new TlsSettings(
                Optional.empty(), "", false, Optional.of(file("server.pem")), Optional.of(file("server.key")), "");
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(
                files.keyManagers().orElseThrow().getKeyManagers(),
                trusting("ca.pem").trustManagers().getTrustManagers(),
                null);
        return context;
    }

    private static void make() throws IOException, InterruptedException {
        String request = "req -x509 -nodes -days 2 -newkey ";
        String elliptic = request + "ec -pkeyopt ec_paramgen_curve:P-256 ";
        String signed = " -CA ca.pem -CAkey ca.key -addext basicConstraints=CA:false";
        openssl(elliptic + "-subj /CN=ca -keyout ca.key -out ca.pem");
        openssl(elliptic + "-subj /CN=other -keyout other-ca.key -out other-ca.pem");
        openssl(elliptic + "-subj /CN=localhost -keyout server.key -out server.pem -addext subjectAltName=DNS:localhost"
                + signed);
        openssl(request + "rsa:2048 -subj /CN=client -keyout client.key -out client.pem" + signed);
        openssl("rsa -traditional -in client.key -out client-pkcs1.key");
        openssl("pkcs8 -topk8 -in client.key -out client-encrypted.key -passout pass:" + PASSWORD);
        openssl("pkcs12 -export -in client.pem -inkey client.key -out client.p12 -passout pass:" + PASSWORD);
    }

    private static void openssl(String arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(("openssl " + arguments).split(" "))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(output);
        }
    }
}
