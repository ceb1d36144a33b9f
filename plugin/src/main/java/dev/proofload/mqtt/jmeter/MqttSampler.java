package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.Interruption;
import dev.proofload.jmeter.PreciseResult;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.mqtt.Answer;
import dev.proofload.mqtt.MqttFailure;
import dev.proofload.mqtt.UserClient;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.BadInputException;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.jspecify.annotations.Nullable;

/** One operation on a user's client, as one sample. Only {@link #interrupt} comes from another thread. */
abstract class MqttSampler extends AbstractSampler implements Interruptible, RunElement {
    private static final long serialVersionUID = 1L;

    private transient @Nullable MqttConnection connection;
    private final transient Interruption interruption = new Interruption();
    private boolean planned;
    private transient boolean edited;

    /** The timed part of a sample. The deadline is on {@link System#nanoTime}. */
    interface Operation {
        Answer perform(UserClient client, PreciseResult result, long deadline) throws InterruptedException;
    }

    /** Reads the fields, before the clock starts. */
    abstract Operation plan(MqttConnection target, UserClient client);

    /** Whether a client that is not connected connects first, as part of the sample. */
    boolean needsConnection() {
        return true;
    }

    /** Readies the client outside the sample's time, and gives the one to use. */
    UserClient client(MqttConnection target) throws InterruptedException {
        return target.client();
    }

    @Override
    public final boolean applies(ConfigTestElement config) {
        return false;
    }

    @Override
    public final SampleResult sample(@Nullable Entry unused) {
        PreciseResult result = null;
        interruption.begin();
        try {
            if (connection == null || FieldValues.varies(this, ConnectionFields.NAME)) {
                connection = MqttConnection.usedBy(this, FieldValues.read(this, ConnectionFields.NAME));
            }
            UserClient client = client(connection);
            Operation operation = plan(connection, client);
            planned = true;
            long deadline = System.nanoTime() + client.settings().timeout().toNanos();
            client.backOff();
            result = PreciseResult.started(getName());
            if (needsConnection() && !client.isConnected()) {
                client.connect(deadline);
                result.connectEnd();
            }
            return Results.succeed(result, operation.perform(client, result, deadline));
        } catch (MqttFailure e) {
            return Results.fail(orNew(result), e);
        } catch (BadInputException e) {
            // Only a field that has worked before can be expected to work again with other variables.
            if (!planned) {
                RunBinding.current().refuse(e);
                getThreadContext().getThread().stop();
            }
            return Results.fail(orNew(result), new MqttFailure(ErrorKind.BAD_SETTING, String.valueOf(e.getMessage())));
        } catch (InterruptedException e) {
            return Results.fail(orNew(result), new MqttFailure(ErrorKind.OTHER, "Interrupted by Stop"));
        } finally {
            interruption.end();
        }
    }

    @Override
    public final boolean interrupt() {
        return interruption.interrupt();
    }

    /** Nothing is merged into it, so the engine need only go through its properties after a script has set one. */
    @Override
    public final void recoverRunningVersion() {
        if (edited) {
            edited = false;
            super.recoverRunningVersion();
        }
    }

    @Override
    public final void setProperty(JMeterProperty property) {
        edited = true;
        super.setProperty(property);
    }

    private PreciseResult orNew(@Nullable PreciseResult result) {
        return result == null ? PreciseResult.started(getName()) : result;
    }
}
