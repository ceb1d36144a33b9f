package dev.proofload.grpc;

import dev.proofload.net.fault.EventLoopFilter;
import dev.proofload.net.fault.NetworkFaults;
import io.grpc.Attributes;
import io.grpc.ClientTransportFilter;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelInitializer;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.epoll.Epoll;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollIoHandler;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollSocketChannel;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.SocketChannel;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** Makes the sockets of one of the users' channels, which the network faults act on. Safe for any thread. */
final class UserSockets extends ClientTransportFilter {
    private final NetworkFaults faults;
    private final EventLoopGroup loops;
    /** A channel makes one connection at a time. */
    private volatile @Nullable EventLoopFilter latest;

    private volatile boolean streams;

    UserSockets(NetworkFaults faults, EventLoopGroup loops) {
        this.faults = faults;
        this.loops = loops;
    }

    /** As gRPC's own, which it does not lend to a channel that makes its own sockets. */
    static EventLoopGroup newLoops() {
        return new MultiThreadIoEventLoopGroup(
                new DefaultThreadFactory("proofload-grpc", true),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    void useIn(NettyChannelBuilder channel) {
        channel.eventLoopGroup(loops)
                .channelFactory(this::newSocket, InetSocketAddress.class)
                .addTransportFilter(this);
    }

    boolean areRefused() {
        return faults.isRefusing();
    }

    /** The channel carries streams that never finish by themselves. */
    void noteStreams() {
        streams = true;
        EventLoopFilter filter = latest;
        if (filter != null) {
            filter.noteLasting();
        }
    }

    @Override
    public Attributes transportReady(Attributes transport) {
        EventLoopFilter filter = latest;
        if (filter != null) {
            filter.noteEstablished();
            if (streams) {
                filter.noteLasting();
            }
        }
        return transport;
    }

    private SocketChannel newSocket() {
        SocketChannel socket = Epoll.isAvailable() ? new EpollSocketChannel() : new NioSocketChannel();
        socket.pipeline().addFirst(new ChannelInitializer<SocketChannel>() {
            @Override
            protected void initChannel(SocketChannel registered) {
                latest = new GrpcFaultHandler(faults, registered).filter;
            }
        });
        return socket;
    }
}
