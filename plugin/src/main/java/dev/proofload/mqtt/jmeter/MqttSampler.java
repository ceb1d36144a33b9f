package dev.proofload.mqtt.jmeter;

import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.mqtt.client.Acknowledgement;
import dev.proofload.mqtt.client.MqttFailure;
import dev.proofload.mqtt.client.UserClient;
import dev.proofload.settings.BadInputException;
import java.util.function.Supplier;
import org.apache.jmeter.samplers.SampleResult;

/** One operation on a user's client, as one sample. */
abstract class MqttSampler extends FormSampler {
    private static final long serialVersionUID = 1L;

    private final transient Supplier<MqttConnection> connection =
            fields().derive(fields -> MqttConnection.usedBy(this, fields.get(MqttConnectionFields.NAME)));
    private transient boolean planned;

    /** The timed part of a sample. The deadline is on {@link System#nanoTime}. */
    interface Operation {
        Acknowledgement perform(UserClient client, PreciseResult result, long deadline) throws InterruptedException;
    }

    /** Reads the fields, before the clock starts. */
    abstract Operation plan(MqttConnection target, UserClient client);

    /** Whether a client that is not connected connects first, as part of the sample. */
    boolean needsConnection() {
        return true;
    }

    /** For an operation that receives a message. */
    void checkReply(PreciseResult result) {}

    /** Readies the client outside the sample's time, and gives the one to use. */
    UserClient client(MqttConnection target) throws InterruptedException {
        return target.client();
    }

    @Override
    protected final SampleResult perform() throws InterruptedException {
        PreciseResult result = null;
        try {
            MqttConnection target = connection.get();
            UserClient client = client(target);
            Operation operation = plan(target, client);
            planned = true;
            long deadline = System.nanoTime() + client.settings().timeout().toNanos();
            client.backOff();
            result = startResult();
            if (needsConnection() && !client.isConnected()) {
                client.connect(deadline);
                result.connectEnd();
            }
            checkReply(Results.succeed(result, operation.perform(client, result, deadline)));
            return result;
        } catch (MqttFailure e) {
            return Results.fail(result == null ? startResult() : result, e);
        } catch (BadInputException e) {
            // Only a field that has worked before can be expected to work again with other variables.
            throw planned ? e : refuse(e);
        }
    }
}
