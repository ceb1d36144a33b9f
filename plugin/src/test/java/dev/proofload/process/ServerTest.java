package dev.proofload.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proofload.testing.RawServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
    @TempDir
    Path folder;

    private void awaitReady(RawServer answering, String... command) throws IOException {
        Path log = folder.resolve("log");
        try (Child child = Server.start(List.of(command), Map.of(), Files.createTempDirectory(folder, "work"), log)) {
            Server.awaitReady(child, "The target", answering.url("/ready"), log);
        }
    }

    @Test
    void aTargetIsReadyOnceItsAddressLeadsToAGoodStatusThoughTheBodyNeverEnds() throws IOException {
        try (RawServer server = new RawServer(peer -> {
            peer.readHead();
            peer.write("HTTP/1.1 " + List.of(503, 302, 200).get(peer.number() - 1) + " X\r\nLocation: /up\r\n\r\n");
            peer.hang();
        })) {
            awaitReady(server, "sleep", "60");

            assertThat(server.requests()).hasSize(3).last().asString().startsWith("GET /up ");
        }
    }

    @Test
    void aTargetThatStopsIsNamedWithItsLastAnswerAndItsLog() throws IOException {
        try (RawServer server = RawServer.answering("HTTP/1.1 404 No\r\nContent-Length: 0\r\n\r\n")) {
            assertThatThrownBy(() -> awaitReady(server, "echo", "no database"))
                    .hasMessageContainingAll("stopped before it answered", "Its last status was 404", "no database");
        }
    }
}
