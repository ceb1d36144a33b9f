package dev.proofload.importing;

import dev.proofload.results.ErrorKind;
import dev.proofload.results.Role;
import dev.proofload.results.Span;
import dev.proofload.results.measures.Cause;
import dev.proofload.results.measures.CauseTracker;
import dev.proofload.results.measures.Causes;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Follows the rows of each thread that has failed, to tell what made its transactions fail. For one thread. */
final class RowCauses {
    private static final int MOST_THREADS = 10_000;

    private final Map<String, CauseTracker> byThread = new LinkedHashMap<>(16, 0.75f, true);
    private Causes into = new Causes();

    /** {@code label} is the one that the row is counted under. */
    void add(Sample sample, String label, Causes causes) {
        into = causes;
        if (sample.success) {
            CauseTracker tracker = byThread.isEmpty() ? null : byThread.get(sample.thread);
            if (tracker != null && sample.role() == Role.SAMPLER) {
                tracker.samplerSucceeded(label);
            }
            return;
        }
        ErrorKind kind = sample.errorKind();
        List<String> complaints = sample.failureMessage.isEmpty() ? List.of() : List.of(sample.failureMessage);
        Cause cause = Cause.of(sample.role(), label, kind, kind.isWrongAnswer(sample.code, sample.message, complaints));
        if (sample.role() == Role.SAMPLER) {
            trackerOf(sample.thread).samplerFailed(cause, sample.startMillis);
        } else if (sample.role() == Role.TRANSACTION) {
            // JMeter gives a failed transaction a response code only when it is a parent.
            boolean parent = !sample.code.isEmpty() || !complaints.isEmpty();
            trackerOf(sample.thread)
                    .transactionFailed(new CauseTracker.Transaction(
                            cause,
                            span(sample),
                            Role.failedSteps(sample.message),
                            parent,
                            parent && sample.stepsFollow));
        }
    }

    void finish(Causes causes) {
        into = causes;
        byThread.values().forEach(CauseTracker::finish);
        byThread.clear();
    }

    private CauseTracker trackerOf(String thread) {
        if (byThread.size() == MOST_THREADS && !byThread.containsKey(thread)) {
            Iterator<CauseTracker> idlest = byThread.values().iterator();
            idlest.next().finish();
            idlest.remove();
        }
        return byThread.computeIfAbsent(thread, absent -> new CauseTracker((cause, count) -> into.count(cause, count)));
    }

    private static Span span(Sample sample) {
        if (sample.startMillis == Sample.UNKNOWN || sample.idle == Sample.UNKNOWN) {
            return new Span(Math.max(0, sample.startMillis), Long.MAX_VALUE);
        }
        long rounding = sample.startMillis % 1000 == 0 ? 999 : 0;
        return new Span(sample.startMillis, sample.endMillis() + sample.idle + rounding);
    }
}
