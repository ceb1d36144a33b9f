package dev.proofload.monitor.fetch;

import static dev.proofload.testing.Certificates.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.net.tls.TlsSettings;
import dev.proofload.testing.SavedProperties;
import dev.proofload.testing.WebServer;
import io.airlift.security.pem.PemReader;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FetcherTest {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @Test
    void javasAuthoritiesStayTrustedBesideATrustStoreAndSeeTheClientCertificate(@TempDir Path folder) throws Exception {
        TlsSettings tls = new TlsSettings(
                Optional.of(file("other-ca.pem")),
                "",
                false,
                Optional.of(file("client.pem")),
                Optional.of(file("client.key")),
                "");
        Path authorities = folder.resolve("cacerts");
        try (OutputStream out = Files.newOutputStream(authorities)) {
            PemReader.loadTrustStore(file("ca.pem").toFile()).store(out, "changeit".toCharArray());
        }
        SavedProperties before = new SavedProperties();
        try (WebServer server = WebServer.mutual();
                Fetcher trustingNeither = new Fetcher("Bearer s3cret", tls)) {
            URI url = URI.create(server.page(
                    "/", 200, exchange -> exchange.getRequestHeaders().getFirst("Authorization")));
            assertThatThrownBy(() -> trustingNeither.get(url, TIMEOUT)).hasMessageContaining("is not trusted");
            assertThat(server.requests()).isZero();

            System.setProperty("javax.net.ssl.trustStore", authorities.toString());
            System.setProperty("javax.net.ssl.trustStorePassword", "changeit");
            try (Fetcher fetcher = new Fetcher("Bearer s3cret", tls)) {
                assertThat(fetcher.get(url, TIMEOUT)).asString().isEqualTo("Bearer s3cret");
                assertThat(fetcher.get(url, TIMEOUT)).asString().isEqualTo("Bearer s3cret");
            }
            assertThat(server.requests()).isEqualTo(2);
        } finally {
            before.restore();
        }
    }
}
