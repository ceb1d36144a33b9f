package dev.proofload.net.fault;

import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A {@link FaultFilter} for a connection that an event loop drives. gRPC and MQTT each bring a Netty of their own, so
 * each has a thin handler around this. Every call comes from the loop, but for {@link #noteLasting}.
 */
public final class EventLoopFilter {
    private static final int PIECE = 16 << 10;

    /** The network's end of the connection's pipeline. Called on the loop. */
    public interface Pipeline {
        void deliver(byte[] bytes);

        void setReading(boolean on);

        /** Tells the protocol of the failure, and closes the socket with a TCP reset. */
        void reset(IOException failure);
    }

    private final ScheduledExecutorService loop;
    private final Pipeline pipeline;
    private final FaultFilter filter;
    private final List<Consumer<IOException>> lostWrites = new ArrayList<>(0);
    private @Nullable Runnable waitingConnect;
    private boolean deliveryDue;
    private boolean reading = true;
    private boolean closed;

    public EventLoopFilter(NetworkFaults faults, ScheduledExecutorService loop, Pipeline pipeline) {
        this.loop = loop;
        this.pipeline = pipeline;
        filter = faults.filter(new FaultFilter.Target() {
            @Override
            public void reset() {
                onLoop(() -> resetIfOpen());
            }

            @Override
            public void effectChanged() {
                onLoop(() -> resumeConnect());
            }
        });
    }

    /** Runs one of the two, at once or when a blackhole has ended. */
    public void connect(Runnable proceed, Consumer<IOException> refuse) {
        try {
            if (closed || filter.mayConnect()) {
                proceed.run();
            } else {
                waitingConnect = () -> connect(proceed, refuse);
            }
        } catch (ConnectException e) {
            refuse.accept(e);
        }
    }

    /** The handshakes are over, and the first request is being written or is about to be queued on the loop. */
    public void noteEstablished() {
        filter.noteEstablished();
        onLoop(() -> onLoop(filter::noteWaiting));
    }

    public void noteLasting() {
        filter.setLasting(true);
    }

    /** Whether bytes may go straight through. Otherwise ask {@link #passesWrite}, and hand reads to {@link #arrived}. */
    public boolean isClear() {
        return closed || filter.isClear();
    }

    /**
     * A write that does not pass is never confirmed, so its sender is held back as by a full socket.
     *
     * @param failed hears of such a write when the connection ends
     */
    public boolean passesWrite(Consumer<IOException> failed) {
        try {
            if (filter.passesWrite()) {
                return true;
            }
        } catch (SocketException e) {
            LoggerFactory.getLogger(EventLoopFilter.class).debug("A write came just before the reset", e);
        }
        lostWrites.add(failed);
        return false;
    }

    public void arrived(byte[] bytes) {
        if (bytes.length > 0) {
            filter.arrived(bytes);
            deliver(false);
        }
    }

    /** What the server had sent before it closed is delivered at once, since the protocol is about to hear of that. */
    public void deliverRest() {
        deliver(true);
    }

    public void closed() {
        closed = true;
        filter.close();
        resumeConnect();
        lostWrites.forEach(write -> write.accept(FaultFilter.resetFailure()));
        lostWrites.clear();
    }

    private void deliver(boolean early) {
        try {
            while (filter.nanosUntilDue() <= (early ? FaultFilter.NEVER - 1 : 0)) {
                byte[] piece = new byte[PIECE];
                pipeline.deliver(Arrays.copyOf(piece, filter.take(piece, 0, piece.length, early)));
            }
        } catch (SocketException wasReset) {
            return;
        }
        if (reading != filter.wantsMore() && !closed) {
            reading = !reading;
            pipeline.setReading(reading);
        }
        long nanos = filter.nanosUntilDue();
        if (nanos != FaultFilter.NEVER && !deliveryDue) {
            deliveryDue = true;
            var unused = loop.schedule(this::deliverDue, nanos, TimeUnit.NANOSECONDS);
        }
    }

    private void deliverDue() {
        deliveryDue = false;
        deliver(false);
    }

    private void resetIfOpen() {
        if (!closed) {
            pipeline.reset(FaultFilter.resetFailure());
        }
    }

    private void resumeConnect() {
        Runnable connect = waitingConnect;
        waitingConnect = null;
        if (connect != null) {
            connect.run();
        }
    }

    private void onLoop(Runnable action) {
        try {
            loop.execute(action);
        } catch (RejectedExecutionException e) {
            LoggerFactory.getLogger(EventLoopFilter.class).debug("The connection has closed with its loop", e);
        }
    }
}
