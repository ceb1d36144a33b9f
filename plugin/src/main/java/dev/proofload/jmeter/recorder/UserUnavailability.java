package dev.proofload.jmeter.recorder;

import dev.proofload.jmeter.samples.SampleFailure;
import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.run.recorder.FaultRecorder;
import org.apache.jmeter.samplers.SampleResult;

/** Tells which of one user's errors a fault may excuse, and since when. Only that user's thread touches it. */
final class UserUnavailability {
    private final FaultRecorder faults;

    private long lastStart;
    private long lastOtherFailureEnd;
    private long lastUnavailableEnd;
    private long lastUnavailableSince;

    UserUnavailability(FaultRecorder faults) {
        this.faults = faults;
    }

    void succeeded(Role role, SampleResult result) {
        lastStart = role == Role.SAMPLER ? result.getStartTime() : lastStart;
    }

    void failed(Role role, String label, ErrorKind kind, SampleResult result) {
        if (!faults.areExpected()) {
            return;
        }
        long start = result.getStartTime() > 0 ? result.getStartTime() : System.currentTimeMillis();
        if (role == Role.TRANSACTION) {
            // JMeter's results each take their own offset to the clock, which may differ by a millisecond.
            if (lastUnavailableEnd >= start - 1 && lastOtherFailureEnd < start) {
                faults.unavailable(role, label, kind, Math.min(start, lastUnavailableSince));
            }
            return;
        }
        if (SampleFailure.isUnavailability(kind, result)) {
            // A session or a connection was lost at some time since the user last used it.
            boolean foundLost = kind == ErrorKind.SESSION_EXPIRED || kind == ErrorKind.CONNECTION_RESET;
            lastUnavailableSince = foundLost && lastStart > 0 ? Math.min(start, lastStart) : start;
            lastUnavailableEnd = result.getEndTime();
            faults.unavailable(role, label, kind, lastUnavailableSince);
        } else if (role == Role.SAMPLER) {
            lastOtherFailureEnd = result.getEndTime();
        }
        lastStart = role == Role.SAMPLER ? start : lastStart;
    }
}
