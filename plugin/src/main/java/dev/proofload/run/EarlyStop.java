package dev.proofload.run;

import dev.proofload.results.Finding;
import dev.proofload.results.Interval;
import dev.proofload.results.Numbers;
import dev.proofload.results.Slice;
import dev.proofload.results.Span;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.LimitCheck;
import dev.proofload.verdict.LimitResult;
import dev.proofload.verdict.Verdict;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Ends the load once a limit has been broken for the time it states. It is judged on fifths of that time, at least a
 * second each; one that holds starts the count again, and one with nothing to measure changes nothing. For the
 * recorder's thread.
 */
final class EarlyStop implements Consumer<Interval> {
    private final Run run;
    private final Limit limit;
    private final double patienceSeconds;
    private Slice window = new Slice();
    private Span broken = Span.NONE;

    EarlyStop(Run run, Limit limit, Duration patience) {
        this.run = run;
        this.limit = limit;
        this.patienceSeconds = patience.toMillis() / 1000.0;
    }

    @Override
    public void accept(Interval interval) {
        if (interval.warmUp() || interval.active().isEmpty() || run.isStopping()) {
            return;
        }
        window.add(interval);
        if (window.seconds() < Math.max(1, patienceSeconds / 5) - 0.1) {
            return;
        }
        LimitResult result = new LimitCheck(window, Map.of()).check(limit);
        if (result.verdict() == Verdict.PASS) {
            broken = Span.NONE;
        } else if (result.verdict() == Verdict.FAIL) {
            broken = broken.covering(window.active());
            if (broken.seconds() >= patienceSeconds - 0.1) {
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
