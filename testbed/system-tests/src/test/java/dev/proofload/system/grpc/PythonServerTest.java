package dev.proofload.system.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Command;
import dev.proofload.system.harness.Forked;
import dev.proofload.system.harness.Product;
import dev.proofload.system.harness.Programs;
import dev.proofload.testing.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped plan against gRPC's C core, which shares no code with our client. */
class PythonServerTest {
    private static final Path FILES = Path.of("src/test/resources/grpc").toAbsolutePath();
    private static Forked server;
    private static String port;

    @BeforeAll
    static void start() {
        for (String module : List.of("grpc", "google/protobuf")) {
            if (!Files.exists(Path.of("/usr/lib/python3/dist-packages", module))) {
                Programs.missing("python3-grpcio and python3-protobuf");
            }
        }
        server = new Command("/usr/bin/python3", FILES.resolve("words.py").toString()).start();
        server.awaitConsole(" is ready");
        port = StringUtils.substringBetween(server.console(), "port ", " is ready");
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    private static Engine.Outcome run(String method, String request, String expect) throws Exception {
        return Engine.run(
                Product.plan("grpc-ramp"),
                "grpcTarget=127.0.0.1:" + port,
                "grpcProto=" + FILES.resolve("words.proto"),
                "grpcMethod=words.Words/" + method,
                "grpcRequest=" + request,
                "grpcExpect=" + expect,
                "grpcCompression=gzip",
                "threadCount=2",
                "rampUpPeriod=0",
                "loops=2",
                "proofload.smoke=true");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Shout   | \"grüß\"                  | \"GRÜSS\"",
                "Shout   | \"n${__Random(7,7)}\"     | \"N7\"",
                "Shout   | \"a\\\\\\\\b\\n\"        | \"A\\\\B\\n\"",
                "Split   | \"a bb ccc\"              | [\"a\", \"bb\", \"ccc\"]",
                "Join    | [\"a\", \"bb\"]           | \"a bb\"",
                "Measure | [\"a\", \"bb\", \"ccc\"]  | [1, 2, 3]",
                "Measure | [\"a\"]                   | ''"
            })
    void everyKindOfCallGetsItsAnswer(String method, String request, String expect) throws Exception {
        Engine.Outcome run = run(method, request, expect);
        assertThat(run.verdict()).as(run.console()).isEqualTo("pass");
        assertThat(run.total().path("count").asInt()).isEqualTo(4);
    }

    @Test
    void anErrorKeepsTheServersStatusAndWords() throws Exception {
        Engine.Outcome run = run("Shout", "\"\"", "");
        assertThat(run.summary().at("/errorKinds/status").asInt()).isEqualTo(4);
        assertThat(run.console()).contains("INVALID_ARGUMENT nothing to shout");
    }
}
