package dev.proofload.http.jmeter;

import static dev.proofload.http.jmeter.HttpScopeTest.passes;
import static dev.proofload.http.jmeter.HttpScopeTest.request;
import static dev.proofload.http.jmeter.HttpScopeTest.run;
import static dev.proofload.testing.Certificates.PASSWORD;
import static dev.proofload.testing.Certificates.file;
import static dev.proofload.testing.Plans.element;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsExchange;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.testing.Engine;
import dev.proofload.testing.SavedProperties;
import dev.proofload.testing.WebServer;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.X509KeyManager;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.config.KeystoreConfig;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.util.SSLManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeystoreConfigurationTest {
    private final List<String> clients = new CopyOnWriteArrayList<>();
    private SavedProperties before;
    private WebServer server;
    private String url;

    /** The keystore has an RSA key and an elliptic one. */
    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (String name : List.of("client", "server")) {
            TlsSettings files = new TlsSettings(
                    Optional.empty(),
                    "",
                    false,
                    Optional.of(file(name + ".pem")),
                    Optional.of(file(name + ".key")),
                    "");
            X509KeyManager keys =
                    (X509KeyManager) files.keyManagers().orElseThrow().getKeyManagers()[0];
            store.setKeyEntry(name, keys.getPrivateKey("key"), PASSWORD.toCharArray(), keys.getCertificateChain("key"));
        }
        Path saved = folder.resolve("users.jks");
        try (OutputStream out = Files.newOutputStream(saved)) {
            store.store(out, PASSWORD.toCharArray());
        }
        server = WebServer.mutual();
        url = server.page("/", 200, exchange -> {
            clients.add(((HttpsExchange) exchange)
                    .getSSLSession()
                    .getPeerPrincipal()
                    .getName());
            return "ok";
        });
        Engine.boot();
        before = new SavedProperties();
        System.setProperty("javax.net.ssl.keyStore", saved.toString());
        System.setProperty("javax.net.ssl.keyStorePassword", PASSWORD);
        SSLManager.reset();
    }

    @AfterEach
    void stop() {
        before.restore();
        SSLManager.reset();
        server.close();
    }

    @ParameterizedTest
    @CsvSource({"client, CN=client", "server, CN=localhost"})
    void aVariableChoosesTheCertificate(String alias, String subject) throws Exception {
        Arguments variables = element(new Arguments(), "Variables");
        variables.addArgument("alias", alias);

        passes(plan(variables, keystore("alias"), users(request(url))), "threadCount=2");

        assertThat(clients).containsExactly(subject, subject);
    }

    @Test
    void withoutOneTheUsersTakeTheCertificatesInTurn() throws Exception {
        passes(plan(keystore(""), users(request(url))), "threadCount=2");

        assertThat(clients).containsExactlyInAnyOrder("CN=client", "CN=localhost");
    }

    @Test
    void aVariableThatIsNotDefinedIsNamed() throws Exception {
        Engine.Outcome run = run(plan(keystore("missing"), users(request(url))));

        assertThat(run.assertExit(1).console()).contains("bad-setting", "Keystore Configuration", "missing");
        assertThat(clients).isEmpty();
    }

    private static TestElement keystore(String variable) {
        return element(
                new KeystoreConfig(),
                "Keystore",
                "preload=True",
                "startIndex=0",
                "endIndex=1",
                "clientCertAliasVarName=" + variable);
    }
}
