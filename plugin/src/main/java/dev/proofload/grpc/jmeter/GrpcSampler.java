package dev.proofload.grpc.jmeter;

import dev.proofload.grpc.Call;
import dev.proofload.jmeter.PreciseResult;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.BadInputException;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.SamplePackage;
import org.jspecify.annotations.Nullable;

/** What both gRPC samplers do: find their connection, and give way to Stop, which alone comes from another thread. */
abstract class GrpcSampler extends AbstractSampler implements Interruptible, RunElement {
    private static final long serialVersionUID = 1L;

    private transient volatile @Nullable Call current;
    private transient @Nullable Parts parts;

    /** Null when there was nothing to do. */
    abstract @Nullable SampleResult perform(Client client, Parts from);

    @Override
    public final @Nullable SampleResult sample(@Nullable Entry unused) {
        GrpcConnection connection = nearestConnection();
        if (connection == null) {
            RunBinding.current()
                    .refuse(new BadInputException('"' + getName() + "\" has no gRPC Connection in its scope."
                            + " Add one under the Test Plan, from Add > Config Element."));
            getThreadContext().getThread().stop();
            return null;
        }
        if (parts == null) {
            parts = new Parts(this);
        }
        try {
            return perform(connection.client(), parts);
        } catch (BadInputException e) {
            return PreciseResult.started(getName())
                    .fail(ErrorKind.BAD_SETTING, "BAD_SETTING", String.valueOf(e.getMessage()));
        } finally {
            current = null;
        }
    }

    /** Until the sample ends, Stop interrupts this call. */
    final Call interruptible(Call call) {
        current = call;
        return call;
    }

    @Override
    public final boolean interrupt() {
        Call call = current;
        if (call != null) {
            call.interrupt();
        }
        return call != null;
    }

    @Override
    public final boolean applies(ConfigTestElement config) {
        return false;
    }

    private @Nullable GrpcConnection nearestConnection() {
        SamplePackage scope = (SamplePackage) getThreadContext().getVariables().getObject(JMeterThread.PACKAGE_OBJECT);
        for (ConfigTestElement config : scope.getConfigs()) {
            if (config instanceof GrpcConnection connection) {
                return connection;
            }
        }
        return null;
    }
}
