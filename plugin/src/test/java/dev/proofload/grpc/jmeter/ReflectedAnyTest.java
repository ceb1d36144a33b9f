package dev.proofload.grpc.jmeter;

import static dev.proofload.grpc.jmeter.GrpcPlans.call;
import static dev.proofload.grpc.jmeter.GrpcPlans.connection;
import static dev.proofload.grpc.jmeter.GrpcPlans.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Any;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.rpc.Status;
import com.google.type.LatLng;
import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Endpoint;
import dev.proofload.grpc.NotesServer;
import dev.proofload.grpc.Reflection;
import dev.proofload.grpc.jmeter.GrpcPlans.Ran;
import dev.proofload.grpc.schema.ProtoJson;
import io.grpc.reflection.v1.ServerReflectionGrpc;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The server knows a type that its service does not import, as those in Go, Python and C++ do. */
class ReflectedAnyTest {
    private static final String PLACE = "google.type.LatLng";

    private final Queue<String> asked = new ConcurrentLinkedQueue<>();
    private final NotesServer server = new NotesServer(new Reflecting());

    ReflectedAnyTest() throws IOException {}

    @AfterEach
    void stop() throws InterruptedException {
        server.close();
    }

    private static String note(String type, int latitude) {
        return "{\"extra\": {\"@type\": \"type.googleapis.com/" + type + "\", \"latitude\": " + latitude + "}}";
    }

    @Test
    void aTypeIsAskedForOnceAndThenSentAndChecked() throws Exception {
        Ran ran = run(
                connection(server, "schema="),
                call("Echo", note(PLACE, 52), "expect=" + note(PLACE, 52)),
                call("Echo", note(PLACE, 53), "expect=" + note(PLACE, 52)));

        assertThat(ran.codes()).as(ran.outcome().findings()).containsExactly("OK", "OK!");
        assertThat(asked).containsOnlyOnce(PLACE);
    }

    @Test
    void aTypeThatFirstTurnsUpInAResponseIsPrintedAndAnUnknownOneIsAskedForOnce() {
        ProtoJson json = Reflection.load(
                        Endpoint.plaintext(server.target()), CallSettings.within(Duration.ofMinutes(1)))
                .method("test.Notes/Echo")
                .json();
        Status error = Status.newBuilder()
                .addDetails(Any.pack(LatLng.newBuilder().setLatitude(52).build()))
                .addDetails(Any.newBuilder().setTypeUrl("type.googleapis.com/no.Such"))
                .build();

        assertThat(json.print(error)).contains("\"latitude\": 52", "no.Such");
        assertThat(json.whyUnreadable(error).orElseThrow()).contains("lacks the type no.Such");
        assertThat(asked).containsOnlyOnce(PLACE, "no.Such");
    }

    @Test
    void aRequestWithATypeThatTheServerLacksStopsTheRunBeforeAnyLoad() throws Exception {
        Ran ran = run(connection(server, "schema="), call("Echo", note("no.Such", 1)));

        assertThat(ran.outcome().exitStatus()).isEqualTo(2);
        assertThat(ran.outcome().findings()).contains("lacks the type no.Such");
        assertThat(server.calls).hasValue(0);
    }

    private final class Reflecting extends ServerReflectionGrpc.ServerReflectionImplBase {
        private final Map<String, Descriptor> symbols = Map.of(
                "test.Notes",
                NotesServer.SCHEMA.method("test.Notes/Echo").responseType(),
                PLACE,
                LatLng.getDescriptor());

        @Override
        public StreamObserver<ServerReflectionRequest> serverReflectionInfo(
                StreamObserver<ServerReflectionResponse> answers) {
            return new StreamObserver<>() {
                @Override
                public void onNext(ServerReflectionRequest question) {
                    ServerReflectionResponse.Builder answer = ServerReflectionResponse.newBuilder();
                    asked.add(question.getFileContainingSymbol());
                    if (question.hasListServices()) {
                        answer.getListServicesResponseBuilder()
                                .addServiceBuilder()
                                .setName("test.Notes");
                    } else if (symbols.containsKey(question.getFileContainingSymbol())) {
                        add(symbols.get(question.getFileContainingSymbol()).getFile(), answer);
                    } else {
                        answer.getErrorResponseBuilder().setErrorCode(5);
                    }
                    answers.onNext(answer.build());
                }

                @Override
                public void onError(Throwable cancelled) {}

                @Override
                public void onCompleted() {
                    answers.onCompleted();
                }
            };
        }

        private static void add(FileDescriptor file, ServerReflectionResponse.Builder answer) {
            answer.getFileDescriptorResponseBuilder()
                    .addFileDescriptorProto(file.toProto().toByteString());
            file.getDependencies().forEach(imported -> add(imported, answer));
        }
    }
}
