package dev.proofload.grpc.jmeter;

import static dev.proofload.grpc.jmeter.GrpcPlans.call;
import static dev.proofload.grpc.jmeter.GrpcPlans.connection;
import static dev.proofload.grpc.jmeter.GrpcPlans.run;
import static dev.proofload.grpc.jmeter.GrpcPlans.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.grpc.NotesServer;
import dev.proofload.grpc.jmeter.GrpcPlans.Ran;
import dev.proofload.testing.Plans;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GrpcStreamStepTest {
    private static final String CHAT = "method=test.Notes/Chat";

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
    void oneStreamServesEveryLoop() throws Exception {
        Ran ran = run(
                1,
                3,
                engine -> {},
                connection(server),
                step("open", CHAT),
                step("send-and-receive", "request={\"count\": ${__counter(TRUE,n)}}", "expect={\"count\": ${n}}"));
        assertThat(ran.codes()).containsExactly("OK", "OK", "OK", "OK");
        assertThat(server.calls).hasValue(1);
        assertThat(ran.outcome().verdict()).isEqualTo("pass");
    }

    @Test
    void messagesWaitForALaterStep() throws Exception {
        Ran ran = run(
                connection(server),
                step("open", "method=test.Notes/Repeat", "request={\"count\": 4}"),
                step("receive", "count=2", "expect=[{\"count\": 1}, {\"count\": 2}]"),
                step("receive", "expect={\"count\": 3}"),
                step("close", "expect={\"count\": 4}"));
        assertThat(ran.codes()).containsExactly("OK", "OK", "OK", "OK");
    }

    @Test
    void aStepsMessagesAreCheckedAsAnArray() throws Exception {
        Ran ran = run(
                connection(server),
                step("open", "method=test.Notes/Repeat", "request={\"count\": 4}"),
                step("receive", "count=2", "expectJson=$: size 2", "keep=last: $[-1].count"),
                step("receive", "expectJson=$[*].count: > ${last}"),
                step("close", "expectJson=$[0].count: ${last}"));
        assertThat(ran.codes()).containsExactly("OK", "OK", "OK", "OK!");
    }

    @Test
    void aBacklogLargerThanTheInboxIsAllRead() throws Exception {
        Ran ran = run(
                connection(server),
                step(
                        "open",
                        "method=test.Notes/Repeat",
                        "request={\"count\": 200, \"alias\": \"" + "x".repeat(100_000) + "\"}"),
                Plans.node(step("close"), Plans.pause(500)));
        assertThat(ran.last().getResponseMessage()).contains("received 200");
    }

    @Test
    void closeReadsTheAnswerToAStreamOfRequests() throws Exception {
        Ran ran = run(
                connection(server),
                step("open", "method=test.Notes/Count", "request={}"),
                step("send", "request=[{}, {}]"),
                step("close", "expect={\"count\": 3}"));
        assertThat(ran.codes()).containsExactly("OK", "OK", "OK");
    }

    @Test
    void silenceFailsTheStepAndTheNextLoopGetsANewStream() throws Exception {
        Ran ran = run(
                1,
                2,
                engine -> {},
                connection(server),
                step("open", CHAT),
                step("receive", "timeout=100"),
                step("send", "request={}"));
        assertThat(ran.codes())
                .containsExactly("OK", "DEADLINE_EXCEEDED!", "NO_STREAM!", "OK", "DEADLINE_EXCEEDED!", "NO_STREAM!");
        assertThat(ran.outcome().summary().at("/errorKinds/connection-reset").asInt())
                .isEqualTo(2);
    }

    @Test
    void sendingToAStreamThatTheServerHasEndedFails() throws Exception {
        Ran ran = run(
                connection(server),
                step("open", CHAT),
                step("send-and-receive", "request={\"text\": \"bye\"}"),
                call("Echo", "{}"),
                step("send", "request={}"));
        assertThat(ran.codes()).containsExactly("OK", "OK", "OK", "OK!");
    }

    @Test
    void aStreamThatBreaksUnwatchedFailsTheRun() throws Exception {
        Ran ran = run(
                connection(server),
                step("open", CHAT),
                step("send", "request={\"text\": \"fail\"}"),
                call("Echo", "{}"));
        assertThat(ran.codes()).containsOnly("OK");
        assertThat(ran.outcome().findingCodes()).contains("grpc-stream-broken");
        assertThat(ran.outcome().verdict()).isEqualTo("fail");
    }

    @Test
    void cancelEndsTheStreamWithoutASample() throws Exception {
        assertThat(run(connection(server), step("open", CHAT), step("cancel"), step("receive"))
                        .codes())
                .containsExactly("OK", "NO_STREAM!");
    }

    @Test
    void aLaterStepIsCheckedAgainstTheOpenedMethodBeforeAnyLoad() throws Exception {
        Ran ran = run(connection(server), step("open", CHAT), step("send", "request={\"txet\": 1}"));
        assertThat(ran.outcome().exitStatus()).isEqualTo(2);
        assertThat(server.calls).hasValue(0);
    }
}
