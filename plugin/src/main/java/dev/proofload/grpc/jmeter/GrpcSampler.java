package dev.proofload.grpc.jmeter;

import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.Field;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** What both gRPC samplers do: find their connection, and keep the parts of a call from one sample to the next. */
abstract class GrpcSampler extends FormSampler {
    private static final long serialVersionUID = 1L;

    private final transient Parts parts = new Parts(this);

    /** Null when there was nothing to do. */
    abstract @Nullable SampleResult perform(Client client, Parts from);

    @Override
    protected final @Nullable SampleResult perform() {
        return perform(nearest(GrpcConnection.class).client(), parts);
    }

    final Parts parts() {
        return parts;
    }

    /** Spelt as gRPC's own statuses are. */
    @Override
    protected final SampleResult failed(ErrorKind kind, String message) {
        return startResult().fail(kind, kind.name(), message);
    }

    @Override
    public final void unfilled(Field<?> field, String sentence) {
        GrpcConnection.noteUnfilled(this, field, sentence);
    }
}
