package dev.proofload.system.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.system.harness.Product;
import dev.proofload.testing.Engine;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shipped plan against gRPC's C core, which shares no code with our client. */
class PythonServerTest {
    private static WordsServer server;

    @BeforeAll
    static void start() {
        server = new WordsServer();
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
                "grpcTarget=127.0.0.1:" + server.port,
                "grpcProto=" + WordsServer.PROTO,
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
