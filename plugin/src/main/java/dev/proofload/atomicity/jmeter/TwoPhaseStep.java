package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.protocol.Coordinator;
import dev.proofload.atomicity.protocol.Exchange;
import dev.proofload.atomicity.protocol.Move;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.Interruption;
import dev.proofload.jmeter.PreciseResult;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.RunElement;
import dev.proofload.jmeter.StartValues;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.samplers.AbstractSampler;
import org.apache.jmeter.samplers.Entry;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.jspecify.annotations.Nullable;

/** One move of a coordinator. It succeeds on any answer, yes or no; whether that was the right one is the assertion's. */
public final class TwoPhaseStep extends AbstractSampler implements RunElement, Interruptible {
    private static final Field<Move> MOVE = Field.choice(
            "step",
            "Step",
            "prepare and commit-unprepared begin a new write. The others go on with it, and are skipped after a no vote."
                    + " prepare-rival prepares the same write under a second transaction.",
            Move.PREPARE,
            List.of(Move.values()));

    static final Form FORM = Form.of(
            "2PC Step", "Sends one message of two-phase commit to the 2PC Connection in scope, and times it.", MOVE);

    private static final long serialVersionUID = 1L;

    private final transient Interruption interruption = new Interruption();
    private transient volatile @Nullable Coordinator moving;
    private transient @Nullable Made last;

    record Made(Exchange exchange, TwoPhaseConnection connection) {}

    @Override
    public void prepare(Run run) {
        StartValues.check(this, FORM);
    }

    @Override
    public @Nullable SampleResult sample(Entry ignored) {
        last = null;
        interruption.begin();
        try {
            TwoPhaseConnection connection = Scope.configs(TwoPhaseConnection.class).stream()
                    .findFirst()
                    .orElseThrow(
                            () -> new BadInputException('"' + getName() + "\" has no 2PC Connection in its scope."));
            Move move = FieldValues.read(this, MOVE);
            Coordinator coordinator = connection.coordinator();
            moving = coordinator;
            return coordinator.readyFor(move) ? make(connection, move) : null;
        } catch (BadInputException e) {
            RunBinding.current().refuse(e);
            return PreciseResult.started(getName())
                    .fail(ErrorKind.BAD_SETTING, "bad-setting", String.valueOf(e.getMessage()));
        } finally {
            moving = null;
            interruption.end();
        }
    }

    @Override
    public boolean interrupt() {
        Optional.ofNullable(moving).ifPresent(Coordinator::interrupt);
        return interruption.interrupt();
    }

    @Override
    public boolean applies(ConfigTestElement config) {
        return false;
    }

    /** The exchange of the last sample, once. */
    Optional<Made> take() {
        Made made = last;
        last = null;
        return Optional.ofNullable(made);
    }

    private SampleResult make(TwoPhaseConnection connection, Move move) {
        PreciseResult result = PreciseResult.started(getName());
        try {
            Exchange exchange = connection.coordinator().make(move);
            result.sampleEnd();
            result.setResponseCode(exchange.answer().yes() ? "yes" : "no");
            result.setResponseData(exchange.answer().text(), StandardCharsets.UTF_8.name());
            result.setSamplerData(move + " " + exchange.write().id());
            last = new Made(exchange, connection);
            return result;
        } catch (BadInputException e) {
            throw e.at('"' + connection.getName() + '"');
        } catch (Exception e) {
            return result.fail(ErrorKind.of(e), "no-answer", ExceptionUtils.getRootCauseMessage(e));
        }
    }
}
