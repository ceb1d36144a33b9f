package dev.proofload.run;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.Span;
import dev.proofload.results.intervals.Aggregate;
import dev.proofload.results.intervals.Interval;
import dev.proofload.results.intervals.Slice;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.LimitCheck;
import dev.proofload.verdict.LimitResult;
import dev.proofload.verdict.Verdict;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Ends the load once a limit has been broken for the time it states. It is judged on fifths of that time, at least a
 * second each; one that holds starts the count again, as a fault does, and one with nothing to measure changes nothing. For the
 * recorder's thread.
 */
final class EarlyStop implements Consumer<Interval> {
    private final Run run;
    private final Limit limit;
    private final double afterSeconds;
    private final Aggregate soFar = new Aggregate();
    private Slice window = new Slice();
    private Span broken = Span.NONE;

    EarlyStop(Run run, Limit limit, Duration after) {
        this.run = run;
        this.limit = limit;
        this.afterSeconds = after.toMillis() / 1000.0;
    }

    @Override
    public void accept(Interval interval) {
        if (run.recorder().faults().areExpected()) {
            soFar.add(interval);
        }
        if (interval.warmUp() || interval.active().isEmpty() || run.isStopping()) {
            return;
        }
        if (soFar.faults().isDisturbed()) {
            window = new Slice();
            broken = Span.NONE;
            return;
        }
        window.add(interval);
        if (window.seconds() < Math.max(1, afterSeconds / 5) - 0.1) {
            return;
        }
        LimitResult result = new LimitCheck(window, Map.of()).check(limit);
        if (result.verdict() == Verdict.PASS) {
            broken = Span.NONE;
        } else if (result.verdict() == Verdict.FAIL) {
            broken = broken.covering(window.active());
            if (broken.seconds() >= afterSeconds - 0.1) {
                run.stop(new Finding(
                        result.finding().orElseThrow().effect(),
                        "stopped-by-limit",
                        "The run was stopped early: \"" + limit.text() + "\" had been broken for "
                                + Numbers.format(broken.seconds()) + " s, last at " + result.measuredText() + "."));
            }
        }
        window = new Slice();
    }
}
