package dev.proofload.mqtt.client;

import dev.proofload.net.fault.EventLoopFilter;
import dev.proofload.net.fault.NetworkFaults;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOption;
import io.netty.channel.ChannelPromise;
import java.io.IOException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** Stands first in a connection's pipeline, where it applies the network faults. Called on the event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // The promises belong to the callers.
final class MqttFaultHandler extends ChannelDuplexHandler implements EventLoopFilter.Pipeline {
    private final Channel channel;
    private final EventLoopFilter filter;
    private boolean established;

    MqttFaultHandler(NetworkFaults faults, Channel channel) {
        this.channel = channel;
        filter = new EventLoopFilter(faults, channel.eventLoop(), this);
        channel.closeFuture().addListener(done -> filter.closed());
    }

    @Override
    public void connect(
            ChannelHandlerContext here, SocketAddress broker, @Nullable SocketAddress source, ChannelPromise made) {
        filter.connect(() -> here.connect(broker, source, made), made::tryFailure);
    }

    @Override
    public void write(ChannelHandlerContext here, Object bytes, ChannelPromise written) {
        if (!established && HiveClient.speaksMqtt(channel)) {
            established = true;
            filter.noteEstablished();
            filter.noteLasting();
        }
        if (filter.isClear() || filter.passesWrite(written::tryFailure)) {
            here.write(bytes, written);
        } else {
            ((ByteBuf) bytes).release();
        }
    }

    @Override
    public void channelRead(ChannelHandlerContext here, Object bytes) {
        if (filter.isClear()) {
            here.fireChannelRead(bytes);
            return;
        }
        byte[] copy = ByteBufUtil.getBytes((ByteBuf) bytes);
        ((ByteBuf) bytes).release();
        filter.arrived(copy);
    }

    @Override
    public void channelInactive(ChannelHandlerContext here) {
        filter.deliverRest();
        here.fireChannelInactive();
    }

    @Override
    public void deliver(byte[] bytes) {
        ChannelHandlerContext here = channel.pipeline().context(this);
        here.fireChannelRead(Unpooled.wrappedBuffer(bytes)).fireChannelReadComplete();
    }

    @Override
    public void setReading(boolean on) {
        channel.config().setAutoRead(on);
    }

    @Override
    public void reset(IOException failure) {
        channel.config().setOption(ChannelOption.SO_LINGER, 0);
        ChannelHandlerContext here = channel.pipeline().context(this);
        here.fireExceptionCaught(failure).close();
    }
}
