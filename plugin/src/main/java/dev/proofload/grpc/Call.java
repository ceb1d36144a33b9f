package dev.proofload.grpc;

import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of any kind. One thread at a time takes its steps, each of which waits no longer than the timeout, or
 * until that thread is interrupted. The network's thread fills the inbox all the while, so writing cannot starve reading.
 */
public final class Call {
    public static final long UNTIL_THE_END = Long.MAX_VALUE;

    /** Unread messages past this make flow control hold the server back. */
    private static final long INBOX_BYTES = 8 << 20;

    /** About what it costs to keep a message, besides its bytes. */
    static final long BYTES_PER_ENTRY = 96;

    private static final class Arrival {
        private final byte[] message;
        private final long nanos = System.nanoTime();

        Arrival(byte[] message) {
            this.message = message;
        }
    }

    record Ending(Status status, Metadata trailers) {}

    private final ClientCall<byte[], byte[]> call;
    private final boolean unary;
    private final int largestMessage;
    private final long startNanos = System.nanoTime();
    private final Queue<Arrival> inbox = new ConcurrentLinkedQueue<>();
    private final AtomicLong unreadBytes = new AtomicLong();
    private volatile @Nullable Thread waiter;
    private volatile @Nullable Metadata headers;
    private volatile @Nullable Ending ending;
    private Duration timeout;
    private long stepEndNanos;
    private boolean halfClosed;
    private boolean over;
    private long read;

    private Call(ClientCall<byte[], byte[]> call, boolean unary, CallSettings settings) {
        this.call = call;
        this.unary = unary;
        this.largestMessage = settings.largestMessage();
        this.timeout = settings.timeout();
        this.stepEndNanos = startNanos + timeout.toNanos();
    }

    static Call start(ClientCall<byte[], byte[]> inner, Metadata metadata, boolean unary, CallSettings settings) {
        Call call = new Call(inner, unary, settings);
        inner.start(call.new Listener(), metadata);
        // Asking for a second lets a server that sends too many be seen.
        inner.request(unary ? 2 : 1);
        return call;
    }

    /** Starts the time of a further step on an open stream. */
    public void allow(Duration time) {
        timeout = time;
        stepEndNanos = System.nanoTime() + time.toNanos();
    }

    /** Sends the requests so many times, then reads until the server ends the call, or cancels it after {@code most}. */
    public void complete(List<byte[]> requests, long times, long most, Reply reply) {
        if (unary) {
            write(requests.get(0), reply);
        } else {
            send(requests, times, most, reply);
        }
        halfClose();
        if (most == UNTIL_THE_END) {
            finish(reply);
        } else {
            receive(most, reply);
            cancel();
        }
    }

    /** Waits until the server can be written to, so that a failed connect shows here. */
    public void awaitOpen(Reply reply) {
        if (await(call::isReady, 0, reply, "to connect") && ending != null) {
            finishIfFailed(reply);
        }
    }

    /** Writes as flow control allows, and meanwhile reads until the reply holds {@code mostRead} messages. */
    public void send(List<byte[]> requests, long times, long mostRead, Reply reply) {
        for (long round = 0; round < times && !requests.isEmpty(); round++) {
            for (byte[] request : requests) {
                if (!await(call::isReady, mostRead, reply, "to send")) {
                    return;
                }
                if (ending != null) {
                    finishIfFailed(reply);
                    return;
                }
                write(request, reply);
            }
        }
    }

    /** Tells the server that no more requests will come. */
    public void halfClose() {
        if (!halfClosed && !over) {
            halfClosed = true;
            call.halfClose();
        }
    }

    /** Reads until the reply holds this many messages. */
    public void receive(long count, Reply reply) {
        reply.wants(count);
        if (await(() -> reply.received() >= count, count, reply, "for a message") && reply.received() < count) {
            conclude(reply);
        }
    }

    /** Reads to the server's status. */
    public void finish(Reply reply) {
        if (await(() -> false, UNTIL_THE_END, reply, "for the server to end the call")) {
            conclude(reply);
        }
    }

    public void cancel() {
        if (!over) {
            over = true;
            call.cancel("The client has finished", null);
        }
    }

    /** Whether a step has seen or caused the end. */
    public boolean isOver() {
        return over;
    }

    /** Whether nothing more can come of it. */
    public boolean isSpent() {
        return over || unseenFailure().isPresent() || (ending != null && inbox.isEmpty());
    }

    /** The status with which the call has failed while no step was looking. */
    public Optional<Status> unseenFailure() {
        return Optional.ofNullable(over ? null : ending).map(Ending::status).filter(status -> !status.isOk());
    }

    /** With gRPC's own limit on requests, a call on a channel that is still connecting hangs until its deadline. */
    private void write(byte[] request, Reply reply) {
        if (request.length > largestMessage) {
            giveUp(
                    Status.RESOURCE_EXHAUSTED.withDescription("The request has " + request.length
                            + " bytes, and the largest allowed has " + largestMessage + "."),
                    reply);
            return;
        }
        call.sendMessage(request);
        reply.sent(request);
    }

    /** A server may well end a call before it has read everything; what it had to say is then still to be read. */
    private void finishIfFailed(Reply reply) {
        if (unseenFailure().isPresent()) {
            conclude(reply);
        }
    }

    private void conclude(Reply reply) {
        over = true;
        reply.ended(Objects.requireNonNull(ending));
    }

    /** True once the condition holds or the server has ended the call; false when this side has given up. */
    private boolean await(BooleanSupplier condition, long mostRead, Reply reply, String what) {
        waiter = Thread.currentThread();
        try {
            while (!over) {
                boolean ended = ending != null;
                long left = stepEndNanos - System.nanoTime();
                boolean more = reply.received() < mostRead && readOne(reply);
                if (Thread.currentThread().isInterrupted()) {
                    giveUp(Status.CANCELLED.withDescription("The run was stopped."), reply);
                } else if (left <= 0 && !ended) {
                    String full =
                            unreadBytes.get() >= INBOX_BYTES ? " The server's messages are piling up unread." : "";
                    giveUp(
                            Status.DEADLINE_EXCEEDED.withDescription(
                                    "Timed out after " + timeout.toMillis() + " ms, waiting " + what + "." + full),
                            reply);
                } else if ((ended && !more) || (!ended && condition.getAsBoolean())) {
                    return true;
                } else if (!more) {
                    LockSupport.parkNanos(this, left);
                }
            }
            return false;
        } finally {
            waiter = null;
            reply.headers(headers);
        }
    }

    private void giveUp(Status status, Reply reply) {
        cancel();
        reply.ended(new Ending(status, new Metadata()));
    }

    private boolean readOne(Reply reply) {
        Arrival arrival = inbox.poll();
        if (arrival == null) {
            return false;
        }
        if (read++ == 0) {
            reply.firstMessageAfter(arrival.nanos - startNanos);
        }
        reply.accept(arrival.message);
        long weight = arrival.message.length + BYTES_PER_ENTRY;
        long before = unary ? 0 : unreadBytes.getAndAdd(-weight);
        if (before >= INBOX_BYTES && before - weight < INBOX_BYTES) {
            call.request(1);
        }
        return true;
    }

    private void wake() {
        Thread thread = waiter;
        if (thread != null) {
            LockSupport.unpark(thread);
        }
    }

    private final class Listener extends ClientCall.Listener<byte[]> {
        @Override
        public void onHeaders(Metadata received) {
            headers = received;
        }

        /** A stream asks for one message at a time: here while there is room, otherwise when reading makes some. */
        @Override
        public void onMessage(byte[] message) {
            boolean room = !unary && unreadBytes.addAndGet(message.length + BYTES_PER_ENTRY) < INBOX_BYTES;
            inbox.add(new Arrival(message));
            if (room) {
                call.request(1);
            }
            if (!unary) {
                wake();
            }
        }

        @Override
        public void onReady() {
            wake();
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            ending = new Ending(status, trailers);
            wake();
        }
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }
}
