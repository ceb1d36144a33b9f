package dev.proofload.invariants.jmeter;

import static dev.proofload.invariants.jmeter.InvariantsTest.figure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proofload.grpc.NotesServer;
import dev.proofload.testing.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server echoes each note, and each call's metadata. */
class GrpcEffectsTest {
    private final NotesServer server = new NotesServer();

    @TempDir
    Path folder;

    GrpcEffectsTest() throws IOException {}

    @AfterEach
    void close() throws InterruptedException {
        server.close();
    }

    @Test
    void callsClaimAreRefusedAndMissACounterThatNeverMoves() throws Exception {
        Engine.Outcome run = run("""
                invariants:
                  - name: notes
                    kind: counter
                    keys: 7
                    read: {type: grpc, url: '${target}', method: test.Notes/Echo, proto: '${proto}', query: '{"count": {key}}', valuePath: $.count}
                  - {name: keys, kind: unique}
                  - {name: blobs, kind: unique}
                steps:
                  - grpc-call: test.Notes/Echo
                    request: {text: '${idempotencyKey}', blob: aGk=}
                    expect: {headers: {saw-x-key: '${idempotencyKey}'}}
                    retry: {keyHeader: X-Key, twice: 50%}
                    effects:
                      - {invariant: notes, add: 1}
                      - {invariant: keys, claim: $.text}
                      - {invariant: blobs, claim: $.blob | base64}
                  - grpc-call: test.Notes/Echo
                    request: {text: fail}
                    abortCodes: NOT_FOUND
                    effects: {invariant: notes, add: 100}
                """, "loops=4").assertExit(1);

        assertThat(run.total().path("errors").asInt()).isZero();
        assertThat(figure(run, "notes", "refused")).isEqualTo(4);
        assertThat(figure(run, "notes", "off")).isEqualTo(4);
        assertThat(figure(run, "keys", "duplicateClaims")).isZero();
        assertThat(figure(run, "blobs", "duplicateClaims")).isEqualTo(3);
        assertThat(run.findings()).contains("\"hi\"");
        assertThat(server.texts).filteredOn(text -> text.length() == 36).hasSize(6);
    }

    @Test
    void aCallThatTimesOutIsSentAgainAndStaysUnknown() throws Exception {
        Engine.Outcome run = run("""
                invariants: {name: keys, kind: unique}
                steps:
                  - grpc-call: test.Notes/Echo
                    request: {text: first}
                    effects: {invariant: keys, claim: $.text}
                  - grpc-call: test.Notes/Echo
                    request: {text: hang}
                    timeout: 100ms
                    retry: {times: 2, pause: 0}
                    effects: {invariant: keys, claim: $.text}
                """, "loops=1").assertExit(1);

        assertThat(figure(run, "keys", "unknown")).isEqualTo(1);
        assertThat(figure(run, "keys", "resent")).isEqualTo(1);
        assertThat(run.total().path("max").asDouble()).isGreaterThanOrEqualTo(295);
    }

    private Engine.Outcome run(String plan, String loops) throws Exception {
        Path file = Files.writeString(
                folder.resolve("plan.yaml"), """
                proofload: 1
                parameters: {target: '%s', proto: '%s'}
                grpc: {target: '${target}', schema: '${proto}'}
                """.formatted(server.target(), NotesServer.PROTO) + plan);
        return Engine.run(file, "proofload.smoke=true", "settle=20", "threadCount=1", "rampUpPeriod=0", loops);
    }
}
