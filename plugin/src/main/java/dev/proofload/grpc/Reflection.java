package dev.proofload.grpc;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.proofload.grpc.schema.Rpc;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.settings.BadInputException;
import io.grpc.Status;
import io.grpc.reflection.v1.ServerReflectionProto;
import io.grpc.reflection.v1.ServerReflectionRequest;
import io.grpc.reflection.v1.ServerReflectionResponse;
import io.grpc.reflection.v1.ServiceResponse;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;

/** Asks a server for its schema, over one stream. For one thread. */
public final class Reflection {
    private static final int LARGEST_ANSWER = 64 << 20;
    private static final int MOST_FILES = 10_000;
    static final Rpc INFO = Schema.of(
                    List.of(ServerReflectionProto.getDescriptor().toProto()))
            .method("grpc.reflection.v1.ServerReflection/ServerReflectionInfo");

    private final Map<String, FileDescriptorProto> files = new LinkedHashMap<>();
    private final Queue<String> imports = new ArrayDeque<>();
    private final Call call;
    private Status.Code lastStatus = Status.Code.OK;

    private interface Symbols {
        List<String> of(Reflection reflection) throws IOException;
    }

    private Reflection(Call call) {
        this.call = call;
    }

    /**
     * Takes no longer than the settings' timeout for each version. Throws {@link BadInputException}. The schema asks
     * again when it meets an {@code Any} of a type that it lacks.
     */
    public static Schema load(Endpoint endpoint, CallSettings settings) {
        return Schema.of(
                files(endpoint, settings, Reflection::services),
                type -> files(endpoint, settings, any -> List.of(type)));
    }

    private static Collection<FileDescriptorProto> files(Endpoint endpoint, CallSettings settings, Symbols symbols) {
        try (Channel channel = Channel.open(endpoint)) {
            // The two versions differ only in name.
            for (String method : List.of(INFO.name(), INFO.name().replace(".v1.", ".v1alpha."))) {
                Reflection reflection = new Reflection(channel.start(
                        method, false, settings.withLargestMessage(LARGEST_ANSWER), Optional.of(settings.timeout())));
                try {
                    return reflection.read(symbols.of(reflection));
                } catch (IOException e) {
                    if (reflection.lastStatus != Status.Code.UNIMPLEMENTED) {
                        throw new BadInputException(
                                "cannot ask " + endpoint.address() + " for its schema: " + e.getMessage()
                                        + ". Check the address, and whether the server wants TLS or metadata.",
                                e);
                    }
                } finally {
                    reflection.call.cancel();
                }
            }
        }
        throw new BadInputException(endpoint.address()
                + " has no server reflection. Give its .proto file or a descriptor set as the schema.");
    }

    private List<String> services() throws IOException {
        return ask(ServerReflectionRequest.newBuilder().setListServices("*"))
                .getListServicesResponse()
                .getServiceList()
                .stream()
                .map(ServiceResponse::getName)
                .toList();
    }

    /** The files that declare these symbols, with their imports. */
    private Collection<FileDescriptorProto> read(List<String> symbols) throws IOException {
        for (String symbol : symbols) {
            keep(ask(ServerReflectionRequest.newBuilder().setFileContainingSymbol(symbol)));
        }
        while (!imports.isEmpty() && files.size() < MOST_FILES) {
            String name = imports.remove();
            if (!files.containsKey(name)) {
                keep(ask(ServerReflectionRequest.newBuilder().setFileByFilename(name)));
            }
        }
        call.complete(List.of(), 0, Call.UNTIL_THE_END, new Reply(INFO, Expectation.OK));
        return files.values();
    }

    /** An answer that is an error holds no file. What that leaves unresolved is named when the schema is linked. */
    private void keep(ServerReflectionResponse answer) throws InvalidProtocolBufferException {
        for (ByteString bytes : answer.getFileDescriptorResponse().getFileDescriptorProtoList()) {
            FileDescriptorProto file = FileDescriptorProto.parseFrom(bytes);
            if (files.putIfAbsent(file.getName(), file) == null) {
                imports.addAll(file.getDependencyList());
            }
        }
    }

    private ServerReflectionResponse ask(ServerReflectionRequest.Builder question) throws IOException {
        Reply reply = new Reply(INFO, Expectation.OK);
        call.send(List.of(question.build().toByteArray()), 1, 0, reply);
        call.receive(1, reply);
        lastStatus = reply.status().getCode();
        if (reply.received() == 0) {
            throw new IOException(lastStatus + " " + reply.message());
        }
        return ServerReflectionResponse.parseFrom(reply.messages().get(0));
    }
}
