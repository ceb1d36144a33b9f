package dev.proofload.system.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Nginx;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Engine.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped http-ramp against nginx, whose log tells what arrived, and how. */
class HttpNginxTest {
    private static final String CONFIGURATION = """
            log_format seen '$connection|$request|$remote_addr|$sent_http_content_encoding|$ssl_client_s_dn';
            access_log seen.log seen;
            keepalive_timeout 1s; default_type text/html; gzip on; gzip_min_length 1;
            server {
              listen 127.0.0.1:%d; listen 127.0.0.1:%d http2; listen 127.0.0.1:%d ssl http2;
              ssl_certificate %s; ssl_certificate_key %s;
              ssl_client_certificate %s; ssl_verify_client optional;
              return 200 Welcome;
            }
            """;

    /** A request of JMeter's own, beside the shipped plan's. */
    private static final String STOCK_REQUEST = """
            <HTTPSamplerProxy guiclass='HttpTestSampleGui' testclass='HTTPSamplerProxy' testname='Stock'>
            <stringProp name='HTTPSampler.path'>${url}stock</stringProp>
            <stringProp name='HTTPSampler.method'>GET</stringProp>
            </HTTPSamplerProxy><hashTree/>""";

    private final int plain = Ports.free();
    private final int plainHttp2 = Ports.free();
    private final int secure = Ports.free();
    private Nginx nginx;

    @BeforeEach
    void start() throws IOException {
        nginx = new Nginx(CONFIGURATION.formatted(
                plain, plainHttp2, secure, file("server.pem"), file("server.key"), file("ca.pem")));
    }

    @AfterEach
    void stop() {
        if (nginx != null) {
            nginx.close();
        }
    }

    @Test
    void aConnectionThatTheServerClosedWhileIdleIsReplacedUnseen() throws Exception {
        Outcome run = passes("url=http://127.0.0.1:" + plain, "rate=0.5", "loops=3");

        assertThat(logged(3, 0)).hasSize(3);
        assertThat(run.summary().at("/http/connections").asLong())
                .isGreaterThan(1)
                .isEqualTo(logged(3, 0).stream().distinct().count());
    }

    @Test
    void http2CompressionAClientCertificateAndSourceAddressesComeByParameters() throws Exception {
        Outcome run = passes(
                "httpBase=https://localhost:" + secure + "/api",
                "url=/notes",
                "threadCount=2",
                "loops=1",
                "httpVersion=auto",
                "httpCompression=all",
                "sourceAddresses=127.0.0.2,127.0.0.3",
                "verifyCertificates=true",
                "trustStore=" + file("ca.pem"),
                "clientCert=" + file("client.p12"),
                "keyPassword=" + Certificates.PASSWORD,
                "limits=http.connections == 2");

        assertThat(logged(2, 1)).containsOnly("GET /api/notes HTTP/2.0");
        assertThat(logged(2, 2)).containsExactlyInAnyOrder("127.0.0.2", "127.0.0.3");
        assertThat(logged(2, 3)).containsOnly("gzip");
        assertThat(logged(2, 4)).containsOnly("CN=client");
        assertThat(run.summary().at("/http/tls/count").asInt()).isEqualTo(2);
    }

    @Test
    void http2WithoutTlsIsSpokenOnlyWhenAskedFor() throws Exception {
        passes("url=http://127.0.0.1:" + plainHttp2, "loops=1", "httpVersion=2");
        passes("url=https://localhost:" + secure, "loops=1");

        assertThat(logged(2, 1)).containsExactly("GET / HTTP/2.0", "GET / HTTP/1.1");
    }

    /** Nothing listens on the target's port, and nginx logs the whole URL that a proxy is sent. */
    @ParameterizedTest
    @ValueSource(strings = {"proofload -H", "proofload -J", "jmeter -H", "jmeter -J"})
    @Tag("release")
    void theCommandLinesProxyCarriesOurRequestsAndJMetersOwn(String way) throws IOException {
        String url = "http://127.0.0.1:" + Ports.free() + "/";
        String ours = "<dev.proofload.load.jmeter.HttpRequestSampler ";
        Path plan = Files.writeString(
                Product.scratch("plan").resolve("both.jmx"),
                Files.readString(Product.plan("http-ramp")).replace(ours, STOCK_REQUEST + ours));
        Command command = way.startsWith("jmeter")
                ? Product.jmeter("-n", "-t", plan.toString(), "-Jproofload.exit=true")
                : Product.proofload("run", plan.toString());

        command.with("-Jurl=" + url, "-JthreadCount=1", "-Jloops=1", "-Jproofload.smoke=true")
                .with(
                        way.endsWith("-H")
                                ? new String[] {"-H", "127.0.0.1", "-P", "" + plain}
                                : new String[] {"-Jhttp.proxyHost=127.0.0.1", "-Jhttp.proxyPort=" + plain})
                .run()
                .assertExit(0);

        assertThat(logged(2, 1)).containsExactly("GET " + url + "stock HTTP/1.1", "GET " + url + " HTTP/1.1");
    }

    @Test
    @Tag("release")
    void jmetersKeystoreGivesTheClientCertificate() {
        Product.jmeter("-n", "-t", Product.plan("http-ramp").toString(), "-Jproofload.exit=true")
                .with("-Jurl=https://localhost:" + secure, "-JthreadCount=1", "-Jloops=1", "-Jproofload.smoke=true")
                .with("-Djavax.net.ssl.keyStore=" + file("client.p12"))
                .with("-Djavax.net.ssl.keyStorePassword=" + Certificates.PASSWORD)
                .run()
                .assertExit(0);

        assertThat(logged(1, 4)).containsExactly("CN=client");
    }

    private static Outcome passes(String... settings) throws Exception {
        String[] usual = {"threadCount=1", "rampUpPeriod=0", "expect=Welcome", "proofload.smoke=true"};
        Outcome run = Engine.run(Product.plan("http-ramp"), ArrayUtils.addAll(usual, settings));
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        return run;
    }

    private List<String> logged(int requests, int column) {
        return await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> nginx.log("seen.log"), lines -> lines.size() >= requests)
                .stream()
                .map(line -> line.split("\\|")[column])
                .toList();
    }

    private static Path file(String name) {
        return Certificates.file(name);
    }
}
