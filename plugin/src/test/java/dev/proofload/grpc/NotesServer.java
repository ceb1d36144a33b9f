package dev.proofload.grpc;

import com.google.protobuf.Any;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.DynamicMessage;
import com.google.rpc.ErrorInfo;
import dev.proofload.grpc.schema.Schema;
import dev.proofload.settings.Encoding;
import io.grpc.BindableService;
import io.grpc.Grpc;
import io.grpc.InsecureServerCredentials;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCredentials;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoFileDescriptorSupplier;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.protobuf.StatusProto;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The service of notes.proto on loopback. It sends each call's metadata back as trailers. */
public final class NotesServer implements AutoCloseable {
    public static final Path PROTO =
            Path.of("src/test/resources/grpc/notes.proto").toAbsolutePath();
    public static final Schema SCHEMA = Schema.load(List.of(PROTO), List.of(), Encoding.UTF_8);
    private static final Descriptor NOTE = SCHEMA.method("test.Notes/Echo").responseType();

    public final Queue<String> texts = new ConcurrentLinkedQueue<>();
    public final Set<SocketAddress> clients = ConcurrentHashMap.newKeySet();
    public final AtomicInteger calls = new AtomicInteger();
    private final Server server;

    public NotesServer(BindableService... more) throws IOException {
        this(0, InsecureServerCredentials.create(), more);
    }

    public NotesServer(int port, ServerCredentials credentials, BindableService... more) throws IOException {
        MethodDescriptor.Marshaller<DynamicMessage> notes =
                ProtoUtils.marshaller(DynamicMessage.getDefaultInstance(NOTE));
        List<MethodDescriptor<DynamicMessage, DynamicMessage>> methods = SCHEMA.methodNames().stream()
                .map(name -> MethodDescriptor.newBuilder(notes, notes)
                        .setFullMethodName(name)
                        .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
                        .build())
                .toList();
        ServiceDescriptor.Builder descriptor = ServiceDescriptor.newBuilder("test.Notes")
                .setSchemaDescriptor((ProtoFileDescriptorSupplier) NOTE::getFile);
        methods.forEach(descriptor::addMethod);
        ServerServiceDefinition.Builder service = ServerServiceDefinition.builder(descriptor.build());
        methods.forEach(method -> service.addMethod(method, Handler::new));
        NettyServerBuilder builder = NettyServerBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), port), credentials)
                .directExecutor()
                .addService(service.build());
        Stream.of(more).forEach(builder::addService);
        server = builder.build().start();
    }

    public int port() {
        return server.getPort();
    }

    public String target() {
        return "127.0.0.1:" + port();
    }

    @Override
    public void close() throws InterruptedException {
        server.shutdownNow().awaitTermination();
    }

    private final class Handler extends ServerCall.Listener<DynamicMessage> {
        private final ServerCall<DynamicMessage, DynamicMessage> call;
        private final Metadata trailers = new Metadata();
        private final String method;
        private boolean done;
        private boolean paused;
        private int count;

        Handler(ServerCall<DynamicMessage, DynamicMessage> call, Metadata metadata) {
            this.call = call;
            this.method = call.getMethodDescriptor().getBareMethodName();
            calls.incrementAndGet();
            clients.add(call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR));
            trailers.merge(
                    MetadataText.parse(MetadataText.print(metadata, false).replaceAll("(?m)^(?=.)", "saw-")));
            call.sendHeaders(MetadataText.parse("served-by: notes"));
            call.request(1);
        }

        @Override
        public void onMessage(DynamicMessage note) {
            String text = (String) note.getField(NOTE.findFieldByName("text"));
            texts.add(text);
            count++;
            if (method.equals("Repeat")) {
                IntStream.rangeClosed(1, (int) note.getField(NOTE.findFieldByName("count")))
                        .forEach(number -> call.sendMessage(numbered(note, number)));
            } else if (!method.equals("Count") && !text.matches("fail|hang")) {
                call.sendMessage(note);
            }
            done = text.matches("fail|hang|bye");
            if (text.equals("fail")) {
                trailers.merge(StatusProto.toStatusRuntimeException(com.google.rpc.Status.newBuilder()
                                .setCode(Status.Code.NOT_FOUND.value())
                                .addDetails(Any.pack(
                                        ErrorInfo.newBuilder().setReason("GONE").build()))
                                .build())
                        .getTrailers());
                call.close(Status.NOT_FOUND.withDescription("no such note"), trailers);
            } else if (text.equals("bye")) {
                call.close(Status.OK, trailers);
            } else if (!done) {
                paused = true;
                onReady();
            }
        }

        @Override
        public void onReady() {
            if (paused && call.isReady()) {
                paused = false;
                call.request(1);
            }
        }

        @Override
        public void onHalfClose() {
            if (!done) {
                if (method.equals("Count")) {
                    call.sendMessage(numbered(DynamicMessage.getDefaultInstance(NOTE), count));
                }
                call.close(Status.OK, trailers);
            }
        }

        private static DynamicMessage numbered(DynamicMessage note, int number) {
            return note.toBuilder()
                    .setField(NOTE.findFieldByName("count"), number)
                    .build();
        }
    }
}
