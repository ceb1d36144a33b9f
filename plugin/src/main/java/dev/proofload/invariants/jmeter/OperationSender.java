package dev.proofload.invariants.jmeter;

import dev.proofload.jmeter.element.FormSampler;
import dev.proofload.jmeter.element.Interruption;
import dev.proofload.jmeter.element.PreparedRequest;
import dev.proofload.jmeter.samples.Precise;
import dev.proofload.jmeter.samples.PreciseResult;
import dev.proofload.results.ErrorKind;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.jspecify.annotations.Nullable;

/** Sends one user's operations of one step, as often as its policy says. For that user's thread. */
final class OperationSender implements AutoCloseable {
    private final Run run;
    private final OperationStep step;
    private final Sampler sampler;
    private final boolean onlyReads;
    private final Predicate<String> inFlight;
    private final Interruption interruption = new Interruption();
    private final SecondSender second = new SecondSender();

    OperationSender(Run run, OperationStep step, Sampler sampler) {
        this.run = run;
        this.step = step;
        this.sampler = sampler;
        onlyReads = step.onlyReads();
        inFlight = step.retry() == null ? code -> false : step.retry()::saysInFlight;
    }

    Interruption interruption() {
        return interruption;
    }

    Attempts newAttempts() {
        return new Attempts(inFlight);
    }

    /**
     * Returns the one result that stands for all attempts.
     *
     * @param begin runs once the request has been worked out, since a function in it may set the variable that names a key.
     *     If it throws {@link BadInputException}, nothing is sent
     */
    @Nullable
    SampleResult send(String key, Runnable begin, Attempts attempts) {
        RetryPolicy retry = step.retry();
        String keyHeader = retry == null ? "" : retry.keyHeader();
        if (sampler instanceof FormSampler ours && sampler instanceof PreparedRequest.Maker maker) {
            return ours.sampleBy(unused -> {
                PreparedRequest request = maker.prepareRequest(keyHeader, key);
                begin.run();
                return retry == null ? added(request.send(), attempts) : sendAll(request, retry, attempts);
            });
        }
        try (StockRequest request = new StockRequest(sampler, keyHeader, key, second)) {
            begin.run();
            if (retry == null) {
                return added(request.sendOnce(), attempts);
            }
            interruption.begin();
            return sendAll(request, retry, attempts);
        } catch (BadInputException e) {
            return failed(ErrorKind.BAD_SETTING, String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            return null;
        } finally {
            interruption.end();
        }
    }

    @Override
    public void close() {
        second.close();
    }

    /** Throws only when Stop came before the user's own request was sent. */
    private SampleResult sendAll(PreparedRequest request, RetryPolicy retry, Attempts attempts)
            throws InterruptedException {
        long start = System.nanoTime();
        Future<Supplier<SampleResult>> copy = retry.sendsNextTwice() ? second.start(request.copy()) : null;
        SampleResult first = request.send();
        if (copy == null) {
            add(first, attempts);
        } else {
            attempts.beginWithTwo();
            addBoth(first, copy, attempts);
        }
        for (int resent = 0; resent < retry.times() && attempts.areOpen() && pause(retry.pause()); resent++) {
            add(request.send(), attempts);
        }
        SampleResult shown = attempts.shown().result();
        if (attempts.count() > 1) {
            span(shown, System.nanoTime() - start);
        }
        return shown;
    }

    /** A copy that was cut off may have had its effect, whatever the user's own request was told. */
    private void addBoth(SampleResult own, Future<Supplier<SampleResult>> copy, Attempts attempts) {
        SampleResult other;
        try {
            other = second.await(copy);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            other = failed(ErrorKind.OTHER, "Interrupted by Stop");
        }
        add(own, attempts);
        add(other, attempts);
    }

    private SampleResult failed(ErrorKind kind, String message) {
        return PreciseResult.started(sampler.getName()).fail(kind, kind.toString(), message);
    }

    private @Nullable SampleResult added(@Nullable SampleResult result, Attempts attempts) {
        if (result != null) {
            add(result, attempts);
        }
        return result;
    }

    private void add(SampleResult result, Attempts attempts) {
        attempts.add(Attempt.of(result, step.rules(), onlyReads));
    }

    /** Answers whether the user may go on. */
    private boolean pause(Duration pause) {
        try {
            Thread.sleep(pause.toMillis());
            return !run.isStopping();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private static void span(SampleResult result, long nanos) {
        if (result instanceof Precise precise) {
            precise.span(nanos);
            return;
        }
        // JMeter lets nobody else move a result's start, but takes the idle time off when it is given an end.
        long now = result.currentTimeInMillis();
        result.setIdleTime(now - result.getStartTime() - nanos / 1_000_000);
        result.setEndTime(now);
        result.setIdleTime(0);
    }
}
