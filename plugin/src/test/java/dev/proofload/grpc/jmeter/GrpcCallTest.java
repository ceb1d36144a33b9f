package dev.proofload.grpc.jmeter;

import static dev.proofload.grpc.jmeter.GrpcPlans.call;
import static dev.proofload.grpc.jmeter.GrpcPlans.connection;
import static dev.proofload.grpc.jmeter.GrpcPlans.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.proofload.grpc.NotesServer;
import dev.proofload.grpc.jmeter.GrpcPlans.Ran;
import dev.proofload.testing.Engine;
import dev.proofload.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.jmeter.config.Arguments;
import org.apache.jmeter.samplers.SampleResult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrpcCallTest {
    private NotesServer server;

    @BeforeEach
    void start() throws IOException {
        server = new NotesServer();
    }

    @AfterEach
    void stop() throws InterruptedException {
        server.close();
    }

    @Test
    void jmetersAssertionsSeeAFieldLeftFalse() throws Exception {
        Ran ran = run(connection(server), Plans.node(call("Echo", "{}"), Plans.bodyContains("\"success\": false")));
        assertThat(ran.codes()).containsExactly("OK");
        assertThat(ran.outcome().summary().has("grpc")).isFalse();
    }

    @Test
    void aRefusalUnderStatusOkFailsTheExpectation() throws Exception {
        String expect = "expect={\"success\": true}";
        Ran ran = run(connection(server), call("Echo", "{\"success\": true}", expect), call("Echo", "{}", expect));
        assertThat(ran.codes()).containsExactly("OK", "OK!");
        assertThat(ran.last().getResponseMessage()).contains("lacks {\"success\":true}", "\"success\": false");
        assertThat(ran.outcome().summary().at("/errorKinds/assertion").asInt()).isEqualTo(1);
    }

    @Test
    void aResponseIsCheckedByPathAndAValueIsKeptForTheNextCall() throws Exception {
        Ran ran = run(
                connection(server),
                call("Echo", "{\"count\": 7}", "expectJson=$.count: > 6\n$.success: false", "keep=n: $.count"),
                call("Echo", "{\"text\": \"n${n}\"}", "expectJson=$.text: n${n}\n$.count: ${n}"));

        assertThat(ran.codes()).containsExactly("OK", "OK!");
        assertThat(server.texts).endsWith("n7");
        assertThat(ran.last().getResponseMessage()).startsWith("$.count: expected \"7\", found ");
        assertThat(ran.outcome().summary().path("wrong").asInt()).isEqualTo(1);
    }

    @Test
    void aCheckThatCannotBeReadStopsTheRunBeforeAnyCall() throws Exception {
        Ran ran = run(connection(server), call("Echo", "{}", "expectJson=$.text: ${later}\n$.count: > many"));

        assertThat(ran.outcome().assertExit(2).findings()).contains("field \"JSON\"", "expected a number");
        assertThat(server.calls).hasValue(0);
    }

    @Test
    void aYamlPlanSendsAndExpectsAVariableAsText(@TempDir Path folder) throws Exception {
        Path plan = Files.writeString(
                folder.resolve("plan.yaml"), """
                proofload: 1
                parameters: {word: , n: 7}
                grpc: {target: "%s", schema: '%s'}
                load: {threadCount: 1, loops: 2, rampUpPeriod: 0}
                steps:
                  - grpc-call: test.Notes/Echo
                    request: {text: "${word}"}
                    expect: {contains: {text: "${word}"}}
                  - grpc-call: test.Notes/Echo
                    request: {text: "${__counter(TRUE,)}${word}", count: "${number:n}"}
                    expect: {contains: '{"count": ${n}}'}
                """.formatted(server.target(), NotesServer.PROTO.toAbsolutePath()));
        String word = "a\", \"b\\";

        Engine.run(plan, "word=" + word, "proofload.smoke=true").assertExit(0);

        assertThat(server.texts).containsExactly(word, 1 + word, word, 2 + word);
    }

    @Test
    void variablesAreFilledInOncePerCall() throws Exception {
        run(1, 3, engine -> {}, connection(server), call("Echo", "{\"text\": \"n${__counter(TRUE,)}\"}"));
        assertThat(server.texts).containsExactly("n1", "n2", "n3");
    }

    @Test
    void aParameterThatHoldsFunctionsIsFilledInForEveryCall() throws Exception {
        Arguments parameters = new Arguments();
        parameters.addArgument("request", "${__P(request)}");
        parameters.addArgument("metadata", "${__P(metadata)}");
        parameters.addArgument("plain", "path: a\\\\b");
        GrpcPlans.Results results = new GrpcPlans.Results();

        Engine.Outcome outcome = Engine.run(
                Plans.plan(
                        parameters,
                        connection(server, "metadata=${__evalVar(metadata)}"),
                        Plans.users(call("Echo", "${__eval(${request})}", "metadata=${__evalVar(plain)}")),
                        results),
                "request={\"text\": \"n${__counter(FALSE,)}\"}",
                "metadata=id: ${__counter(FALSE,)}",
                "threadCount=1",
                "loops=3");
        Ran ran = new Ran(outcome, results.all);

        assertThat(server.texts).containsExactly("n1", "n2", "n3");
        assertThat(ran.last().getResponseHeaders()).contains("saw-id: 3", "saw-path: a\\\\b");
        assertThat(ran.outcome().findingCodes()).doesNotContain("grpc-unfilled-text");
    }

    @Test
    void whatWasSentOtherwiseThanItLooksIsNotedOnce() throws Exception {
        Ran ran = run(
                2,
                2,
                engine -> {},
                connection(server, "metadata=authorization: Bearer ${tokn}"),
                call("Echo", "{\"blob\": \"${__UUID()}\"}"));

        assertThat(ran.outcome().verdict()).isEqualTo("pass");
        assertThat(ran.outcome().findingCodes()).containsOnlyOnce("grpc-unfilled-text", "grpc-bytes-as-base64");
        assertThat(ran.outcome().findings()).contains("\"Metadata\": ${tokn} was not filled in", "test.Note.blob");
    }

    @Test
    void usersShareOneCopyOfAConstantRequest() throws Exception {
        List<SampleResult> results = run(2, 1, engine -> {}, connection(server), call("Echo", "{\"count\": 1}"))
                .results();
        assertThat(results.get(0).getSamplerData())
                .contains("count")
                .isSameAs(results.get(1).getSamplerData());
    }

    @Test
    void anErrorKeepsItsStatusMessageAndDetailsAndSpoilsNothing() throws Exception {
        Ran ran = run(connection(server), call("Echo", "{\"text\": \"fail\"}"), call("Echo", "{}"));
        assertThat(ran.codes()).containsExactly("NOT_FOUND!", "OK");
        assertThat(ran.results().get(0).getResponseMessage()).isEqualTo("no such note");
        assertThat(ran.results().get(0).getResponseDataAsString()).contains("\"reason\": \"GONE\"");
    }

    @Test
    void anExpectedErrorPassesOnlyWithItsDetails() throws Exception {
        String status = "expectStatus=NOT_FOUND";
        String fail = "{\"text\": \"fail\"}";
        Ran ran = run(
                connection(server),
                call("Echo", fail, status, "expect={\"details\": [{\"reason\": \"GONE\"}]}"),
                call("Echo", fail, status, "expect={\"message\": \"other\"}"),
                call("Echo", "{}", status));
        assertThat(ran.codes()).containsExactly("NOT_FOUND", "NOT_FOUND!", "OK!");
    }

    @Test
    void aValueThatCannotBeSentFailsOnlyItsSample() throws Exception {
        Ran ran = run(connection(server), call("Echo", "{\"count\": ${undefined}}"), call("Echo", "{}"));
        assertThat(ran.codes()).containsExactly("BAD_SETTING!", "OK");
    }

    @Test
    void theTimeoutIsTheCallsDeadline() throws Exception {
        Ran ran = run(connection(server), call("Echo", "{\"text\": \"hang\"}", "timeout=200"), call("Echo", "{}"));
        assertThat(ran.codes()).containsExactly("DEADLINE_EXCEEDED!", "OK");
        assertThat(ran.outcome().summary().at("/errorKinds/timeout").asInt()).isEqualTo(1);
        assertThat(ran.last().getResponseHeaders()).contains("saw-grpc-timeout");
    }

    @Test
    void metadataGoesBothWaysWithSecretsMasked() throws Exception {
        Ran ran = run(
                connection(server, "metadata=Authorization: Bearer abcd\ntenant: one", "compression=gzip"),
                call("Echo", "{}", "metadata=tenant: two\\ntrace-bin: AP8="));
        assertThat(ran.last().getResponseHeaders())
                .contains(
                        "served-by: notes",
                        "saw-authorization: Bearer abcd",
                        "saw-tenant: two",
                        "saw-trace-bin: AP8=",
                        "saw-grpc-encoding: gzip")
                .doesNotContain("one");
        assertThat(ran.last().getRequestHeaders()).contains("authorization: ****");
    }

    @Test
    void aRequestOverTheLimitFails() throws Exception {
        Ran ran = run(
                connection(server, "maxMessageSize=10"),
                call("Echo", "{\"text\": \"far too long for it\"}"),
                call("Echo", "{}"));
        assertThat(ran.codes()).containsExactly("RESOURCE_EXHAUSTED!", "OK");
    }

    @Test
    void aResponseOverTheLimitFails() throws Exception {
        Ran ran = run(connection(server, "maxMessageSize=1"), call("Count", "{}"));
        assertThat(ran.codes()).containsExactly("RESOURCE_EXHAUSTED!");
    }

    @Test
    void aResultSentToAControllerHasItsResponse() throws Exception {
        SampleResult sent = SerializationUtils.roundtrip(
                run(connection(server), call("Echo", "{\"count\": 7}")).last());
        assertThat(sent.getResponseDataAsString()).contains("\"count\": 7");
    }

    @Test
    void streamsAreCountedAndTimed() throws Exception {
        Ran ran = run(
                connection(server),
                call("Repeat", "{\"count\": 3}", "expect=[{\"count\": 1}, {\"count\": 3}]"),
                call("Count", "[{}, {}]", "repeat=2", "expect={\"count\": 4}"),
                call("Chat", "{\"count\": 1} {\"count\": 2}"));
        assertThat(ran.codes()).containsExactly("OK", "OK", "OK");
        assertThat(new ObjectMapper().readTree(ran.last().getResponseData()).findValuesAsText("count"))
                .containsExactly("1", "2");
        JsonNode figures = ran.outcome().summary().path("grpc");
        assertThat(Stream.of("/streams", "/sent", "/received", "/firstMessage/count")
                        .map(path -> figures.at(path).asInt()))
                .containsExactly(3, 7, 6, 3);
        assertThat(figures.path("receivedPerSecond").asDouble()).isPositive();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "3 | expect={\"count\": 1}                    | Message 2 lacks",
                "0 | expect={\"count\": 1}                    | Of 0 messages",
                "3 | expect=[{\"count\": 3}, {\"count\": 1}]  | after the one with",
                "3 | stopAfter=4                              | after 3 of 4"
            })
    void aStreamThatFallsShortFails(int count, String setting, String message) throws Exception {
        Ran ran = run(connection(server), call("Repeat", "{\"count\": " + count + "}", setting));
        assertThat(ran.codes()).containsExactly("OK!");
        assertThat(ran.last().getResponseMessage()).contains(message);
    }

    @Test
    void anEndlessStreamIsLeftAfterEnoughMessages() throws Exception {
        assertThat(run(connection(server), call("Repeat", "{\"count\": 5, \"text\": \"hang\"}", "stopAfter=2"))
                        .codes())
                .containsExactly("OK");
    }

    @Test
    void aStreamLargerThanEveryBufferIsReadWhileItIsWritten() throws Exception {
        Ran ran = run(connection(server), call("Chat", "{\"alias\": \"" + "x".repeat(100_000) + "\"}", "repeat=300"));
        assertThat(ran.last().getResponseMessage()).startsWith("Sent 300 and received 300");
        assertThat(ran.last().getResponseData().length).isLessThan(5 << 20);
    }

    @Test
    void stopEndsABlockedStream() throws Exception {
        Ran ran = run(
                1,
                1,
                engine -> {
                    await().atMost(Duration.ofMinutes(1)).until(() -> server.texts.contains("hang"));
                    engine.stopTest(true);
                },
                connection(server),
                call("Chat", "{\"text\": \"hang\"}", "timeout=600000"));
        assertThat(ran.codes()).containsExactly("CANCELLED!");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "method=test.Notes/Ecko                     | \"Method\": the schema has no method",
                "request={\"txet\": 1}                      | \"Request\": test.Note has no field \"txet\"",
                "request={\"txet\": \"${__UUID()}\"}        | \"Request\": test.Note has no field \"txet\"",
                "expect={\"sucess\": true}                  | The nearest are: success",
                "expectStatus=FINE                          | expected one of OK",
                "metadata=a-bin: ?                          | not Base64"
            })
    void aBadSettingStopsTheRunBeforeAnyLoad(String setting, String message) throws Exception {
        Ran ran = run(connection(server), call("Echo", "{}"), call("Echo", "{}", setting));
        assertThat(ran.outcome().exitStatus()).isEqualTo(2);
        assertThat(ran.outcome().findings()).contains(message);
        assertThat(server.calls).hasValue(0);
    }
}
