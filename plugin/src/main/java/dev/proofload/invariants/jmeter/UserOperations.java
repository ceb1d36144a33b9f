package dev.proofload.invariants.jmeter;

import com.google.common.collect.Iterables;
import dev.proofload.expect.ReplyContent;
import dev.proofload.invariants.history.KeyEffect;
import dev.proofload.invariants.jmeter.Attempt.Answer;
import dev.proofload.jmeter.binding.UserNumber;
import dev.proofload.jmeter.checks.ElementVariables;
import dev.proofload.jmeter.checks.ResultContent;
import dev.proofload.jmeter.samples.SampleFailure;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.stores.Outcome;
import java.util.ArrayList;
import java.util.List;
import org.apache.jmeter.assertions.AssertionResult;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.SamplePackage;
import org.jspecify.annotations.Nullable;

/** Records one user's operations of one step. For that user's thread. */
final class UserOperations implements AutoCloseable {
    static final String OUTCOME_VARIABLE = "writeOutcome";

    private final OperationStep step;
    private final Sampler sampler;
    private final JMeterVariables variables = JMeterContextService.getContext().getVariables();
    private final ElementVariables values;
    private final boolean changes;
    private final OperationSender sender;
    private final String user;
    private @Nullable WrappedSampler wrapper;
    private String key = "";
    private long id;
    private List<KeyEffect> effects = List.of();
    private @Nullable Sent sent;

    /** An operation whose last reply has come. JMeter's assertions have not yet seen it. */
    private record Sent(Attempts attempts, boolean succeeded) {}

    UserOperations(Run run, OperationStep step, Sampler sampler) {
        this.step = step;
        this.sampler = sampler;
        values = new ElementVariables(sampler);
        changes = !step.onlyReads();
        sender = new OperationSender(run, step, sampler);
        user = "user " + (UserNumber.amongAll(run) + 1) + (step.group().isEmpty() ? "" : " of " + step.group());
    }

    /** Makes the key of the operation to come. */
    void announce() {
        endUnseen();
        if (step.retry() != null) {
            key = RetryPolicy.newKey();
            variables.put(RetryConfig.KEY_VARIABLE, key);
        }
    }

    void wrapSampler() {
        if (wrapper == null) {
            SamplePackage scope = (SamplePackage) variables.getObject(JMeterThread.PACKAGE_OBJECT);
            WriteValues made = Iterables.filter(scope.getPreProcessors(), WriteValues.class)
                    .iterator()
                    .next();
            wrapper = new WrappedSampler(sampler, scope, () -> perform(made), sender.interruption());
        }
        wrapper.install();
    }

    /** Records the end of the operation that was just sent, and returns why its sample fails, if it should. */
    @Nullable
    String end() {
        Sent ended = sent;
        if (ended == null) {
            return null;
        }
        Attempt shown = ended.attempts().shown();
        Outcome outcome = ended.attempts().outcome();
        List<KeyEffect> found = new ArrayList<>(0);
        String complaint = null;
        if (outcome == Outcome.ACKNOWLEDGED) {
            complaint = find(ended, shown, found);
        } else if (outcome == Outcome.UNKNOWN && ended.succeeded()) {
            complaint = "The outcome is unknown, since the reply " + shown.code()
                    + " neither acknowledges nor refuses. Give commitCodes or abortCodes. "
                    + new ResultContent(shown.result()).excerpt();
        }
        record(ended, found);
        return complaint;
    }

    @Override
    public void close() {
        endUnseen();
        sender.close();
    }

    /** An operation that throws, or that the process does not outlive, never ends, which makes it unknown. */
    private @Nullable SampleResult perform(WriteValues made) {
        if (changes) {
            made.use();
        }
        variables.put(OUTCOME_VARIABLE, Outcome.UNKNOWN.toString());
        Attempts attempts = sender.newAttempts();
        SampleResult result = sender.send(key, this::begin, attempts);
        if (result == null || attempts.count() == 0) {
            return result;
        }
        Answer answer = attempts.shown().answer();
        if (step.history() != null && (answer == Answer.REFUSED || answer == Answer.ABSENT)) {
            excuse(result);
        }
        sent = new Sent(attempts, result.isSuccessful());
        variables.put(OUTCOME_VARIABLE, attempts.outcome().toString());
        return result;
    }

    private void begin() {
        effects = new ArrayList<>(step.effects().size());
        try {
            for (StepEffect effect : step.effects()) {
                effects.add(effect.begin(values));
            }
        } catch (BadInputException e) {
            throw new BadInputException(e.getMessage() + " Nothing was sent.", e);
        }
        if (step.history() != null) {
            id = step.history().begin(user, sampler.getName(), effects);
        }
    }

    private @Nullable String find(Sent ended, Attempt shown, List<KeyEffect> found) {
        ReplyContent reply = new ResultContent(shown.result());
        String complaint = null;
        for (int index = 0; index < effects.size(); index++) {
            StepEffect effect = step.effects().get(index);
            KeyEffect begun = effects.get(index);
            try {
                if (shown.answer() == Answer.ABSENT) {
                    found.add(begun);
                } else if (shown.answer() == Answer.ACKNOWLEDGED && (ended.succeeded() || !effect.needsSuccess())) {
                    effect.end(begun, reply, values, found);
                }
            } catch (BadInputException e) {
                complaint = e.getMessage();
            }
        }
        return complaint;
    }

    /** JMeter shows assertions no result that is to be ignored. */
    private void endUnseen() {
        if (sent != null) {
            record(sent, List.of());
        }
    }

    private void record(Sent ended, List<KeyEffect> found) {
        sent = null;
        if (step.history() != null) {
            Attempt shown = ended.attempts().shown();
            boolean unanswered = shown.code().startsWith(ErrorKind.NETWORK_FAILURE);
            step.history()
                    .end(
                            id,
                            ended.attempts().outcome(),
                            unanswered ? SampleFailure.kind(shown.result()).toString() : shown.code(),
                            ended.attempts().count(),
                            found);
        }
    }

    private static void excuse(SampleResult result) {
        result.setSuccessful(true);
        for (AssertionResult check : result.getAssertionResults()) {
            check.setFailure(false);
            check.setFailureMessage(null);
        }
    }
}
