package dev.proofload.jmeter.binding;

import dev.proofload.report.Progress;
import dev.proofload.report.VerdictText;
import java.net.URI;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/**
 * What JMeter's window shows of its latest run. It holds nothing of the run itself, which can then be freed.
 *
 * @param page the live page until there is a verdict, and then the report
 */
public record RunStatus(
        String id, String plan, Optional<Progress> progress, Optional<VerdictText> verdict, Optional<URI> page) {
    private static final AtomicReference<RunStatus> LATEST = new AtomicReference<>();

    /** Empty until a judged run has started in this JVM. */
    public static Optional<RunStatus> latest() {
        return Optional.ofNullable(LATEST.get());
    }

    static void begin(String id, String plan) {
        LATEST.set(new RunStatus(id, plan, Optional.empty(), Optional.empty(), Optional.empty()));
    }

    /** An abandoned run may end after the next has begun, and then changes nothing. */
    static void change(String id, UnaryOperator<RunStatus> change) {
        LATEST.updateAndGet(status -> status != null && status.id.equals(id) ? change.apply(status) : status);
    }

    RunStatus with(Progress now) {
        return new RunStatus(id, plan, Optional.of(now), verdict, page);
    }

    RunStatus with(VerdictText judged) {
        return new RunStatus(id, plan, progress, Optional.of(judged), Optional.empty());
    }

    RunStatus with(URI shown) {
        return new RunStatus(id, plan, progress, verdict, Optional.of(shown));
    }
}
