package dev.proofload.stores.read;

import dev.proofload.grpc.Call;
import dev.proofload.grpc.CallSettings;
import dev.proofload.grpc.Channel;
import dev.proofload.grpc.Endpoint;
import dev.proofload.grpc.Expectation;
import dev.proofload.grpc.GrpcSection;
import dev.proofload.grpc.MetadataText;
import dev.proofload.grpc.Reflection;
import dev.proofload.grpc.Reply;
import dev.proofload.grpc.SharedResources;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.run.RunContext;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A participant's gRPC server, with a connection of its own. Making one sends nothing. Safe for any thread. */
public final class GrpcServer implements AutoCloseable {
    /** A listing comes as one message. */
    private static final int LARGEST_MESSAGE = 256 << 20;

    private final Endpoint endpoint;
    private final CallSettings settings;
    private final Channel channel;
    private @Nullable Schema schema;

    interface Responses {
        void accept(Reply reply) throws IOException;
    }

    /** The methods are looked for at once when there is a .proto file. */
    public GrpcServer(DeclaredParticipant declared, List<String> methods, RunContext run) {
        endpoint = new Endpoint(
                Endpoint.Address.parse(declared.get(ParticipantFields.URL)),
                declared.get(ParticipantFields.TLS) ? Optional.of(declared.tls()) : Optional.empty(),
                declared.get(ParticipantFields.SERVER_NAME).strip());
        Expressions.unfilledIn(declared.text(ParticipantFields.HEADERS))
                .ifPresent(
                        sentence -> run.report(
                                GrpcSection.unfilledText(
                                        '"' + declared.name() + "\", metadata: " + sentence
                                                + " A participant's metadata is read once, before the load, and a parameter's is plain text.")));
        settings = new CallSettings(
                MetadataText.parse(declared.text(ParticipantFields.HEADERS)),
                declared.get(ParticipantFields.TIMEOUT),
                false,
                LARGEST_MESSAGE);
        Function<String, List<Path>> paths = Parsers.list(declared::path);
        List<Path> protos = paths.apply(declared.get(ParticipantFields.PROTO));
        if (!protos.isEmpty()) {
            schema = SharedResources.of(run)
                    .schema(
                            protos,
                            paths.apply(declared.get(ParticipantFields.IMPORT_PATH)),
                            declared.get(CommonParameters.ENCODING));
            methods.forEach(schema::method);
        }
        channel = SharedResources.of(run).open(endpoint);
    }

    public Reply call(String method, String json) {
        return call(method, json, settings.timeout());
    }

    public Reply call(String method, String json, Duration timeout) {
        return channel.call(schema().method(method), json, settings.withTimeout(timeout));
    }

    /** Hands on each response as it comes, so a stream may be of any length. The timeout is for each of them. */
    void read(String method, String json, Responses responses) throws IOException {
        Rpc rpc = schema().method(method);
        if (!rpc.streamsResponses()) {
            responses.accept(call(method, json));
            return;
        }
        List<byte[]> requests = rpc.encode(json);
        Call call = channel.openStream(rpc, settings, Optional.empty());
        try {
            Reply reply = new Reply(rpc, Expectation.OK);
            call.send(requests, 1, 0, reply);
            call.halfClose();
            while (!call.isOver()) {
                call.allow(settings.timeout());
                call.receive(1, reply);
                if (!call.isOver()) {
                    responses.accept(reply);
                    reply = new Reply(rpc, Expectation.OK);
                }
            }
            responses.accept(reply);
        } finally {
            call.cancel();
        }
    }

    @Override
    public void close() {
        channel.close();
    }

    private synchronized Schema schema() {
        if (schema == null) {
            schema = Reflection.load(endpoint, settings);
        }
        return schema;
    }
}
