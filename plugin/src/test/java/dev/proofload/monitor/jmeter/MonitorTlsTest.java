package dev.proofload.monitor.jmeter;

import static dev.proofload.testing.Plans.get;
import static dev.proofload.testing.Plans.plan;
import static dev.proofload.testing.Plans.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine;
import dev.proofload.testing.WebServer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorTlsTest {
    @ParameterizedTest
    @CsvSource({
        "monitorAuthorization=Bearer s3cret, '', ''",
        "monitorAuthorization=Bearer s3cret, insecure=true, ''",
        "monitorAuthorization=Bearer s3cret, trustStore=other-ca.pem, ''",
        "monitorAuthorization=Bearer s3cret, trustStore=ca.pem, Bearer s3cret",
        "'', '', ''",
        "'', insecure=true, null"
    })
    void anEndpointIsVerifiedThoughJMeterAcceptsAnyServer(String header, String tls, String heard) throws Exception {
        List<String> authorizations = new CopyOnWriteArrayList<>();
        try (WebServer server = WebServer.secure()) {
            String page = server.page("/page", 200, exchange -> "ok");
            String metrics = server.page("/metrics", 200, exchange -> {
                authorizations.add(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization")));
                return "process_open_fds 7\n";
            });
            String trust = tls.replace("trustStore=", "trustStore=" + Certificates.file("") + "/");
            String[] parameters = Stream.of("monitor=" + metrics, "threadCount=1", "loops=1", header, trust)
                    .filter(parameter -> !parameter.isEmpty())
                    .toArray(String[]::new);

            // The last reading follows JMeter's own request, and with it the change to the JVM's defaults.
            Engine.Outcome run = Engine.run(plan(users(get("Page", page))), parameters);

            assertThat(run.label("Page").path("errors").asInt()).isZero();
            if (heard.isEmpty()) {
                assertThat(authorizations).isEmpty();
                assertThat(run.findings())
                        .contains("is not trusted", header.isEmpty() ? "insecure=true" : "only to a verified server");
            } else {
                assertThat(authorizations).hasSizeGreaterThan(1).containsOnly(heard);
                assertThat(run.findingCodes()).doesNotContain("monitor-gap");
            }
            assertThat(IOUtils.toString(URI.create(page), StandardCharsets.UTF_8))
                    .as("what Java's own client now reads from a server that nobody trusts")
                    .isEqualTo("ok");
        }
    }
}
