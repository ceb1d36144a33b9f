package dev.proofload.grpc;

import dev.proofload.run.recorder.FaultRecorder;
import dev.proofload.run.recorder.Meters;
import java.util.Objects;

/** Records what streams carry, for {@link GrpcSection}. Any thread may use it. */
public final class StreamMeters {
    static final String STREAMS = "grpc.streams";
    static final String SENT = "grpc.messagesSent";
    static final String RECEIVED = "grpc.messagesReceived";
    static final String FIRST_MESSAGE = "grpc.firstMessage";
    static final String BROKEN = "grpc.broken";

    private final Meters meters;
    private final FaultRecorder faults;
    private final Meters.Counter streams;
    private final Meters.Counter sent;
    private final Meters.Counter received;
    private final Meters.Timer firstMessage;

    public StreamMeters(Meters meters, FaultRecorder faults) {
        this.faults = faults;
        this.meters = meters;
        this.streams = meters.counter(STREAMS);
        this.sent = meters.counter(SENT);
        this.received = meters.counter(RECEIVED);
        this.firstMessage = meters.timer(FIRST_MESSAGE);
    }

    public void opened() {
        streams.increment();
    }

    public void count(Reply reply) {
        sent.add(reply.sent());
        received.add(reply.received());
        reply.firstMessageNanos().ifPresent(firstMessage::recordNanos);
    }

    /** Ends a stream that no step will read again. If it had failed, no sample shows that, so this does. */
    public void abandon(String method, Call call) {
        call.unseenFailure()
                .filter(status -> !faults.excusesStream(
                        System.currentTimeMillis() - call.age().toMillis()))
                .ifPresent(status -> {
                    meters.counter(BROKEN).increment();
                    meters.example(
                            BROKEN,
                            method + " ended with " + status.getCode() + " "
                                    + Objects.toString(status.getDescription(), ""));
                });
        call.cancel();
    }
}
