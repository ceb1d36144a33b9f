package dev.proofload.bench.grpc;

import dev.proofload.store.CreateRequest;
import dev.proofload.store.DatabaseServiceGrpc;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/** The baseline: a generated blocking stub on a channel of the user's own, with a deadline and a look at the answer. */
public final class StubSampler extends AbstractSampler implements ThreadListener {
    private static final long serialVersionUID = 1L;
    private static final CreateRequest REQUEST =
            CreateRequest.newBuilder().setSensorId(1002).setTemperature("15.05").build();

    private transient @Nullable ManagedChannel channel;
    private transient DatabaseServiceGrpc.@Nullable DatabaseServiceBlockingStub stub;

    @Override
    public void threadStarted() {
        channel = Grpc.newChannelBuilder(getPropertyAsString("target"), InsecureChannelCredentials.create())
                .directExecutor()
                .disableRetry()
                .disableServiceConfigLookUp()
                .build();
        stub = DatabaseServiceGrpc.newBlockingStub(channel);
    }

    @Override
    public SampleResult sample(@Nullable Entry unused) {
        SampleResult result = new SampleResult();
        result.setSampleLabel(getName());
        result.sampleStart();
        result.setSuccessful(Objects.requireNonNull(stub)
                .withDeadlineAfter(30, TimeUnit.SECONDS)
                .create(REQUEST)
                .getSuccess());
        result.sampleEnd();
        return result;
    }

    @Override
    public void threadFinished() {
        Objects.requireNonNull(channel).shutdownNow();
    }
}
