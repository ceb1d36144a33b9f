package dev.proofload.system.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.process.Ports;
import dev.proofload.system.harness.Nginx;
import dev.proofload.system.harness.Product;
import dev.proofload.testing.Certificates;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shipped plan through nginx, whose log tells what arrived, and where. */
class NginxTest {
    private static final String CONFIGURATION = """
            log_format calls '$server_addr $http_x_id $host';
            access_log calls.log calls;
            keepalive_requests 20;
            server {
              listen 127.0.0.2:%1$d http2; listen 127.0.0.3:%1$d http2; listen 127.0.0.1:%1$d ssl http2;
              ssl_certificate %2$s; ssl_certificate_key %3$s;
              location / { grpc_pass 127.0.0.1:%4$s; }
            }
            """;
    private static final int CALLS = 200;

    private final Path folder = Product.scratch("nginx");
    private final int port = Ports.free();
    private WordsServer words;
    private Nginx nginx;

    @BeforeEach
    void start() throws IOException {
        words = new WordsServer();
        nginx = new Nginx(CONFIGURATION.formatted(
                port, Certificates.file("server.pem"), Certificates.file("server.key"), words.port));
    }

    @AfterEach
    void stop() {
        if (nginx != null) {
            nginx.close();
        }
        words.close();
    }

    @Test
    void callsThatNginxTurnsAwayAsItRenewsAConnectionArriveOnceUnderTheServerName() throws Exception {
        Engine.Outcome run = Engine.run(
                Product.plan("grpc-ramp"),
                settings(
                        "grpcTarget=127.0.0.1:" + port,
                        "grpcChannels=1",
                        "grpcServerName=localhost",
                        "trustStore=" + Certificates.file("ca.pem"),
                        "proofload.smoke=true"));

        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(logged(1)).hasSize(CALLS).doesNotHaveDuplicates();
        assertThat(logged(2)).containsOnly("localhost");
    }

    @Test
    void usersAreSpreadOverTheAddressesOfANameWithAnUnderscore() throws IOException {
        assertSpread(0);
    }

    @Test
    @Tag("release")
    void aSharedChannelIsMadeForEachAddress() throws IOException {
        assertSpread(1);
    }

    /** A JVM reads the name of its hosts file once, so this forks. */
    private void assertSpread(int channels) throws IOException {
        Path hosts = Files.writeString(
                folder.resolve("hosts"),
                "127.0.0.2 my_api\n127.0.0.3 my_api\n127.0.0.1 localhost "
                        + InetAddress.getLocalHost().getHostName() + "\n");

        Product.proofload("run", "grpc-ramp", "--smoke")
                .with(Stream.of(settings("grpcTarget=my_api:" + port, "grpcChannels=" + channels))
                        .map(setting -> "-J" + setting)
                        .toArray(String[]::new))
                .env("JAVA_TOOL_OPTIONS", "-Djdk.net.hosts.file=\"" + hosts + '"')
                .run()
                .assertExit(0);

        assertThat(logged(0).stream().collect(Collectors.groupingBy(address -> address, Collectors.counting())))
                .isEqualTo(Map.of("127.0.0.2", CALLS / 2L, "127.0.0.3", CALLS / 2L));
    }

    private static String[] settings(String... more) {
        return ArrayUtils.addAll(
                more,
                "grpcProto=" + WordsServer.PROTO,
                "grpcMethod=words.Words/Shout",
                "grpcRequest=\"n${__Random(1,999,number)}\"",
                "grpcExpect=\"N${number}\"",
                "grpcMetadata=x-id: ${__UUID()}",
                "threadCount=10",
                "rampUpPeriod=0",
                "loops=" + CALLS / 10);
    }

    private List<String> logged(int column) {
        return await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> nginx.log("calls.log"), lines -> lines.size() >= CALLS)
                .stream()
                .map(line -> line.split(" ")[column])
                .toList();
    }
}
