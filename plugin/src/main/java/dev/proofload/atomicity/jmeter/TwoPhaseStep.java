package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.protocol.AnsweredAction;
import dev.proofload.atomicity.protocol.Coordinator;
import dev.proofload.atomicity.protocol.CoordinatorAction;
import dev.proofload.jmeter.element.BypassesNetworkFaults;
import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** One action of a coordinator. It succeeds on any answer, yes or no; whether that was the right one is the assertion's. */
public final class TwoPhaseStep extends FormSampler implements BypassesNetworkFaults {
    static final Field<CoordinatorAction> ACTION = Field.choice(
            "step",
            "Step",
            "prepare and commit-unprepared begin a new write. The others go on with it, and are skipped after a no vote."
                    + " prepare-rival prepares the same write under a second transaction.",
            CoordinatorAction.PREPARE,
            List.of(CoordinatorAction.values()));

    static final Form FORM = Form.of(
            "2PC Step", "Sends one message of two-phase commit to the 2PC Connection in scope, and times it.", ACTION);

    private static final long serialVersionUID = 1L;

    private transient @Nullable Made last;

    record Made(AnsweredAction answered, TwoPhaseConnection connection) {}

    @Override
    public Form form() {
        return FORM;
    }

    @Override
    protected @Nullable SampleResult perform() {
        last = null;
        TwoPhaseConnection connection = nearest(TwoPhaseConnection.class);
        try {
            CoordinatorAction action = fields().get(ACTION);
            Coordinator coordinator = connection.coordinator();
            onStop(coordinator::interrupt);
            return coordinator.readyFor(action) ? make(connection, action) : null;
        } catch (BadInputException e) {
            throw refuse(e);
        }
    }

    /** The answered action of the last sample, once. */
    Optional<Made> take() {
        Made made = last;
        last = null;
        return Optional.ofNullable(made);
    }

    private SampleResult make(TwoPhaseConnection connection, CoordinatorAction action) {
        PreciseResult result = startResult();
        try {
            AnsweredAction answered = connection.coordinator().make(action);
            result.sampleEnd();
            result.setResponseCode(answered.answer().yes() ? "yes" : "no");
            result.setResponseData(answered.answer().text(), StandardCharsets.UTF_8.name());
            result.setSamplerData(action + " " + answered.write().id());
            last = new Made(answered, connection);
            return result;
        } catch (BadInputException e) {
            throw e.at('"' + connection.getName() + '"');
        } catch (Exception e) {
            return result.fail(ErrorKind.of(e), "no-answer", ExceptionUtils.getRootCauseMessage(e));
        }
    }
}
