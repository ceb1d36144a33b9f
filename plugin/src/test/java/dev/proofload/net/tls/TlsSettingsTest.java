package dev.proofload.net.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Parsers;
import dev.proofload.testing.Certificates;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.X509KeyManager;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsSettingsTest {
    @ParameterizedTest
    @CsvSource({
        "client.pem, client.key, ''",
        "client.pem, client-pkcs1.key, ''",
        "client.pem, client-encrypted.key, open-sesame",
        "client.p12, '', open-sesame"
    })
    void eachFormOfClientKeyGivesTheSameCertificate(String certificate, String key, String password) {
        X509KeyManager keys = (X509KeyManager)
                client(certificate, key, password).keyManagers().orElseThrow().getKeyManagers()[0];
        String alias = keys.getClientAliases("RSA", null)[0];
        assertThat(keys.getCertificateChain(alias)[0].getSubjectX500Principal()).hasToString("CN=client");
    }

    @ParameterizedTest
    @CsvSource({
        "client.pem, '', '', clientKey",
        "client.pem, server.key, '', clientKey",
        "client.pem, client-encrypted.key, wrong, clientKey",
        "client.pem, client-encrypted.key, '', clientKey",
        "server.pem, client-encrypted.key, open-sesame, clientKey",
        "client.p12, '', wrong, clientCert",
        "absent.pem, client.key, '', clientCert",
        "client.key, client.key, '', clientCert",
        "'', client.key, '', clientCert"
    })
    void anUnusableClientKeyNamesItsField(String certificate, String key, String password, String field) {
        assertThatThrownBy(client(certificate, key, password)::keyManagers)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("(parameter " + field + ")");
    }

    @Test
    void onlyTheGivenAuthorityIsTrustedUnlessInsecure() throws Exception {
        X509Certificate[] chain = io.airlift.security.pem.PemReader.readCertificateChain(
                        Certificates.file("server.pem").toFile())
                .toArray(X509Certificate[]::new);
        trusting("ca.pem", false).checkServerTrusted(chain, "ECDHE_ECDSA");
        trusting("other-ca.pem", true).checkServerTrusted(chain, "ECDHE_ECDSA");
        for (String store : List.of("other-ca.pem", "")) {
            assertThatThrownBy(() -> trusting(store, false).checkServerTrusted(chain, "ECDHE_ECDSA"))
                    .isInstanceOf(CertificateException.class);
        }
    }

    @Test
    void aTrustStoreWithoutCertificatesNamesItsField() {
        assertThatThrownBy(() -> trusting("client.key", false)).hasMessageContaining("(parameter trustStore)");
    }

    private static X509TrustManager trusting(String store, boolean insecure) {
        return (X509TrustManager) new TlsSettings(file(store), "", insecure, file(""), file(""), "")
                .trustManagers()
                .getTrustManagers()[0];
    }

    private static TlsSettings client(String certificate, String key, String password) {
        return new TlsSettings(file(""), "", false, file(certificate), file(key), password);
    }

    private static Optional<Path> file(String name) {
        return Parsers.optional(Certificates::file).apply(name);
    }
}
