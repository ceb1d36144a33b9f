package dev.proofload.grpc;

import dev.proofload.net.fault.EventLoopFilter;
import dev.proofload.net.fault.NetworkFaults;
import io.grpc.netty.shaded.io.netty.buffer.ByteBuf;
import io.grpc.netty.shaded.io.netty.buffer.ByteBufUtil;
import io.grpc.netty.shaded.io.netty.buffer.Unpooled;
import io.grpc.netty.shaded.io.netty.channel.ChannelDuplexHandler;
import io.grpc.netty.shaded.io.netty.channel.ChannelHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
import io.grpc.netty.shaded.io.netty.channel.ChannelPromise;
import io.grpc.netty.shaded.io.netty.channel.socket.SocketChannel;
import java.io.IOException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** Stands first in a connection's pipeline, where it applies the network faults. Called on the event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // The promises belong to the callers.
final class GrpcFaultHandler extends ChannelDuplexHandler implements EventLoopFilter.Pipeline {
    final EventLoopFilter filter;
    private final ChannelHandlerContext first;

    /** Adds itself to the socket's pipeline. */
    GrpcFaultHandler(NetworkFaults faults, SocketChannel socket) {
        filter = new EventLoopFilter(faults, socket.eventLoop(), this);
        first = socket.pipeline().addFirst(this).context(this);
        socket.closeFuture().addListener(done -> filter.closed());
    }

    @Override
    public void connect(
            ChannelHandlerContext same, SocketAddress server, @Nullable SocketAddress source, ChannelPromise made) {
        filter.connect(() -> first.connect(server, source, made), refusal -> {
            made.tryFailure(refusal);
            first.close();
        });
    }

    @Override
    public void write(ChannelHandlerContext same, Object frame, ChannelPromise sent) {
        if (filter.isClear() || filter.passesWrite(sent::tryFailure)) {
            first.write(frame, sent);
        } else {
            ((ByteBuf) frame).release();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext same, Object frames) {
        if (!filter.isClear() && frames instanceof ByteBuf buffer) {
            filter.arrived(ByteBufUtil.getBytes(buffer));
            buffer.release();
        } else {
            first.fireChannelRead(frames);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext same) {
        filter.deliverRest();
        first.fireChannelInactive();
    }

    @Override
    public void deliver(byte[] frames) {
        first.fireChannelRead(Unpooled.wrappedBuffer(frames)).fireChannelReadComplete();
    }

    @Override
    public void setReading(boolean on) {
        first.channel().config().setAutoRead(on);
    }

    @Override
    public void reset(IOException failure) {
        first.channel().config().setOption(ChannelOption.SO_LINGER, 0);
        first.fireExceptionCaught(failure).close();
    }
}
