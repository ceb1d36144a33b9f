package dev.proofload.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.proofload.concurrent.Daemons;
import dev.proofload.grpc.schema.Rpc;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a server that answers every call with one HTTP/2 frame, which no gRPC library would let it choose. */
class ResendTest {
    private static final CallSettings PATIENT = CallSettings.within(Duration.ofMinutes(1));
    private static final int PREFACE_BYTES = 24;
    private static final int DATA = 0;
    private static final int HEADERS = 1;
    private static final int RST_STREAM = 3;
    private static final int SETTINGS = 4;
    private static final int GOAWAY = 7;
    private static final int WINDOW_UPDATE = 8;
    private static final int END_STREAM = 1;

    private final AtomicInteger arrivals = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({"close, 1", "reset, 1", "go away after it, 1", "go away before it, 2", "refuse, 2"})
    void onlyACallThatTheServerDeclaresUnprocessedIsSentAgain(String answer, int times) throws IOException {
        try (ServerSocket server = serve(answer);
                Channel channel = Channel.open(Endpoint.plaintext("127.0.0.1:" + server.getLocalPort()))) {
            Reply reply = channel.call(NotesServer.SCHEMA.method("test.Notes/Echo"), "{}", PATIENT);

            assertThat(reply.problem()).isPresent();
            assertThat(arrivals).hasValue(times);
        }
    }

    @Test
    void aLongStreamOfEmptyRequestsIsNotKeptForResending() throws IOException {
        Rpc rpc = NotesServer.SCHEMA.method("test.Notes/Count");
        try (ServerSocket server = serve("close");
                Channel channel = Channel.open(Endpoint.plaintext("127.0.0.1:" + server.getLocalPort()))) {
            Call call = channel.openStream(rpc, PATIENT, Optional.empty());
            Reply reply = new Reply(rpc, Expectation.OK);
            WeakReference<byte[]> first = sendOne(call, reply);
            call.send(List.of(new byte[0]), 50_000, 0, reply);

            assertThat(reply.sent()).isEqualTo(50_001);
            await().until(() -> {
                System.gc();
                return first.refersTo(null);
            });
            assertThat(call.isSpent()).isFalse();
        }
    }

    private static WeakReference<byte[]> sendOne(Call call, Reply reply) {
        byte[] request = new byte[0];
        call.send(List.of(request), 1, 0, reply);
        return new WeakReference<>(request);
    }

    private ServerSocket serve(String answer) throws IOException {
        ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        Daemons.named("frames").newThread(() -> accept(server, answer)).start();
        return server;
    }

    private void accept(ServerSocket server, String answer) {
        try (Socket socket = server.accept()) {
            Daemons.named("frames").newThread(() -> accept(server, answer)).start();
            converse(
                    new DataInputStream(new BufferedInputStream(socket.getInputStream())),
                    new DataOutputStream(socket.getOutputStream()),
                    answer);
        } catch (IOException closed) {
            // The client has gone, or the test is over.
        }
    }

    private void converse(DataInputStream in, DataOutputStream out, String answer) throws IOException {
        in.skipNBytes(PREFACE_BYTES);
        frame(out, SETTINGS, 0);
        frame(out, WINDOW_UPDATE, 0, 1 << 20);
        while (true) {
            int lengthAndType = in.readInt();
            int flags = in.readByte();
            int stream = in.readInt();
            in.skipNBytes(lengthAndType >>> 8);
            int type = lengthAndType & 0xff;
            if (type == HEADERS) {
                arrivals.incrementAndGet();
                frame(out, WINDOW_UPDATE, stream, 1 << 20);
            } else if (type == DATA && (flags & END_STREAM) != 0) {
                switch (answer) {
                    case "reset" -> frame(out, RST_STREAM, stream, 2);
                    case "refuse" -> frame(out, RST_STREAM, stream, 7);
                    case "go away before it" -> frame(out, GOAWAY, 0, 0, 0);
                    case "go away after it" -> {
                        frame(out, GOAWAY, 0, stream, 0);
                        return;
                    }
                    default -> {
                        return;
                    }
                }
            }
        }
    }

    private static void frame(DataOutputStream out, int type, int stream, int... words) throws IOException {
        out.writeInt(words.length * 4 << 8 | type);
        out.writeByte(0);
        out.writeInt(stream);
        for (int word : words) {
            out.writeInt(word);
        }
    }
}
