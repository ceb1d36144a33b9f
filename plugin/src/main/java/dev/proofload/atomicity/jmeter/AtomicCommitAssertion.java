package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.WriteChecker;
import dev.proofload.atomicity.check.Write;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RunElement;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FixedElement;
import dev.proofload.jmeter.element.InScope;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.stores.Outcome;
import dev.proofload.stores.read.ParticipantFields;
import java.util.List;
import java.util.Optional;
import org.apache.jmeter.assertions.Assertion;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.processor.PreProcessor;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.testelement.ThreadListener;
import org.jspecify.annotations.Nullable;

/**
 * Records its sampler's writes for the checker. It is a pre-processor too, to make the id and the value that the sampler
 * sends. Each user has a copy.
 */
public final class AtomicCommitAssertion extends FixedElement
        implements Assertion, PreProcessor, RunElement, ThreadListener {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Writer writer;
    private transient @Nullable WriteChecker checker;

    private transient boolean atOnce;
    private transient boolean sampling;

    @Override
    @SuppressWarnings("ReferenceEquality") // Elements with equal settings are equal.
    public void prepare(Run run) {
        WriteCheckers checkers = WriteCheckers.of(run);
        StartValues.check(this, AssertionFields.FORM);
        RunningPlan plan = RunningPlan.current();
        List<DeclaresParticipants> inScope = plan.all(DeclaresParticipants.class).stream()
                .filter(element -> plan.inScopeOf(element, AtomicCommitAssertion.class).stream()
                        .anyMatch(found -> found == this))
                .toList();
        try {
            // What waits for a user's variable is checked at the first write.
            if (!run.isRefused()
                    && StartValues.areKnown(
                            this, AssertionFields.KEEP, AssertionFields.READ_RATE, AssertionFields.SWEEP_RATE)
                    && inScope.stream().allMatch(AtomicCommitAssertion::isSettled)) {
                checkers.prepare(this, inScope);
            }
        } catch (BadInputException e) {
            throw e.at('"' + getName() + '"');
        }
    }

    @Override
    public void threadStarted() {
        Scope.stopIfUnreadable();
    }

    @Override
    public void threadFinished() {}

    /** Runs before the sampler, so a setting that cannot be used stops the user before it writes anything. */
    @Override
    public void process() {
        Writer current = writer;
        try {
            if (current == null) {
                current = new Writer(CurrentRun.current(), this);
                atOnce = FieldValues.read(this, AssertionFields.CHECK).equals(AssertionFields.AT_ONCE);

                writer = current;
            }
            current.beforeSample();
            sampling = true;
        } catch (BadInputException e) {
            CurrentRun.refuseAndEndUser(e);
        }
    }

    @Override
    public AssertionResult getResult(SampleResult result) {
        AssertionResult verdict = new AssertionResult(getName());
        // A transaction that is a parent brings its assertions to itself too, after its samplers.
        if (!sampling || writer == null) {
            return verdict;
        }
        sampling = false;
        try {

            checker = checker != null
                    ? checker
                    : WriteCheckers.of(CurrentRun.current())
                            .get(FieldValues.of(this), InScope.all(DeclaresParticipants.class));
        } catch (BadInputException e) {
            CurrentRun.current().refuse(e.at('"' + getName() + '"'));
            return verdict.setResultForFailure(e.getMessage());
        }
        Write write = writer.afterSample(result);
        checker.record(write);
        Optional<String> complaint = atOnce ? checker.checkAtOnce(write, writer.repeated()) : Optional.empty();
        if (complaint.isPresent()) {
            return verdict.setResultForFailure(complaint.get());
        } else if (write.outcome() != Outcome.ACKNOWLEDGED && result.isSuccessful()) {
            return verdict.setResultForFailure("The write's outcome is " + write.outcome() + ": " + write.answer());
        }
        return verdict;
    }

    private static boolean isSettled(DeclaresParticipants element) {
        Form form = element instanceof ParticipantList ? ParticipantList.FORM : ParticipantFields.FORM;
        return StartValues.areKnown(element, form.fields().toArray(Field<?>[]::new));
    }
}
