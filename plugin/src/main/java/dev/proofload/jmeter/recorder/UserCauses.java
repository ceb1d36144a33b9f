package dev.proofload.jmeter.recorder;

import dev.proofload.jmeter.samples.SampleFailure;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.CauseTracker;
import dev.proofload.run.recorder.Recorder;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.jmeter.samplers.SampleResult;

/** Records what made one user's transactions fail. Only that user's thread touches it. */
final class UserCauses {
    private final CauseTracker tracker;
    private final UserUnavailability unavailability;

    UserCauses(Recorder recorder) {
        tracker = new CauseTracker(recorder::count);
        unavailability = new UserUnavailability(recorder.faults());
    }

    void succeeded(Role role, String label, SampleResult result) {
        unavailability.succeeded(role, result);
        if (role == Role.SAMPLER) {
            tracker.samplerSucceeded(label);
        }
    }

    void failed(Role role, String label, ErrorKind kind, SampleResult result) {
        unavailability.failed(role, label, kind, result);
        List<String> complaints = SampleFailure.complaints(result);
        String message = Objects.toString(result.getResponseMessage(), "");
        Cause cause = Cause.of(
                role,
                label,
                kind,
                kind.isWrongAnswer(Objects.toString(result.getResponseCode(), ""), message, complaints));
        if (role == Role.SAMPLER) {
            tracker.samplerFailed(cause, result.getStartTime());
        } else if (role == Role.TRANSACTION) {
            boolean parent = result.getSubResults().length > 0 || !complaints.isEmpty();
            // A parent's steps have just been counted, whatever times their samplers gave them.
            Span span = parent ? new Span(0, 0) : new Span(result.getStartTime(), result.getEndTime());
            int failedSteps = parent ? failedSubResults(result) : Role.failedSteps(message);
            tracker.transactionFailed(new CauseTracker.Transaction(cause, span, failedSteps, parent, false));
        }
    }

    void finish() {
        tracker.finish();
    }

    static int failedSubResults(SampleResult parent) {
        return (int) Stream.of(parent.getSubResults())
                .filter(step -> !step.isSuccessful())
                .count();
    }
}
