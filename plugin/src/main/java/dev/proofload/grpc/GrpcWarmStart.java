package dev.proofload.grpc;

import dev.proofload.grpc.schema.Rpc;
import dev.proofload.net.LoopbackServer;
import dev.proofload.net.fault.NetworkFaults;
import io.grpc.HandlerRegistry;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerMethodDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Calls a server inside this JVM, on many channels, since each user's first call also connects. */
public final class GrpcWarmStart {
    /** Java compiles a method after so many calls. Until then, users who connect at once queue for the network's thread. */
    private static final int CHANNELS = 220;

    private static final Duration LONGEST = Duration.ofSeconds(10);
    private static final int CALLS_EACH = 2;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private GrpcWarmStart() {}

    public static void run() throws IOException {
        Server server = NettyServerBuilder.forAddress(new InetSocketAddress(LoopbackServer.HOST, 0))
                .directExecutor()
                .fallbackHandlerRegistry(new EmptyAnswers())
                .build()
                .start();
        EventLoopGroup loops = UserSockets.newLoops();
        try {
            Endpoint endpoint =
                    new Endpoint(new Endpoint.Address(LoopbackServer.HOST, server.getPort()), Optional.empty(), "");
            long deadline = System.nanoTime() + LONGEST.toNanos();
            for (int count = 0; count < CHANNELS && System.nanoTime() - deadline < 0; count++) {
                try (Channel channel = new Channel(
                        endpoint,
                        Channel.credentials(endpoint),
                        found -> found,
                        address -> {},
                        new UserSockets(new NetworkFaults(), loops))) {
                    for (int call = 0; call < CALLS_EACH; call++) {
                        call(channel, call % 2 == 0);
                    }
                }
            }
        } finally {
            server.shutdownNow();
            var unused = loops.shutdownGracefully();
        }
    }

    private static void call(Channel channel, boolean unary) throws IOException {
        Rpc rpc = Reflection.INFO;
        Reply reply = new Reply(rpc, Expectation.OK);
        channel.start(rpc.name(), unary, CallSettings.within(TIMEOUT), Optional.of(TIMEOUT))
                .complete(List.of(new byte[0]), 1, Call.UNTIL_THE_END, reply);
        if (reply.problem().isPresent() || reply.received() != 1) {
            throw new IOException(reply.message());
        }
    }

    private static final class EmptyAnswers extends HandlerRegistry {
        @Override
        public ServerMethodDefinition<?, ?> lookupMethod(String name, @Nullable String authority) {
            return ServerMethodDefinition.create(RawMessages.method(name, true), (call, headers) -> {
                call.request(1);
                return new ServerCall.Listener<byte[]>() {
                    @Override
                    public void onHalfClose() {
                        call.sendHeaders(new Metadata());
                        call.sendMessage(new byte[0]);
                        call.close(Status.OK, new Metadata());
                    }
                };
            });
        }
    }
}
