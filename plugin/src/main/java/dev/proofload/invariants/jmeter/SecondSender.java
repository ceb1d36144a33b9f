package dev.proofload.invariants.jmeter;

import com.google.common.base.Throwables;
import dev.proofload.concurrent.Daemons;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.jmeter.samplers.Interruptible;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.ThreadListener;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/** Sends a copy of a user's request beside the user, on a thread that is made when it is first needed. For that user's thread. */
final class SecondSender implements AutoCloseable {
    private @Nullable ExecutorService thread;
    private volatile @Nullable Sampler sampler;

    /** A copy of one of JMeter's samplers has connections to close, and a wait that only it can end. */
    void uses(Sampler copy) {
        sampler = copy;
    }

    /** Returns as the copy is being sent. */
    Future<Supplier<SampleResult>> start(Callable<Supplier<SampleResult>> copy) throws InterruptedException {
        if (thread == null) {
            thread = Executors.newSingleThreadExecutor(Daemons.apart("second-sender"));
        }
        JMeterContext user = JMeterContextService.getContext();
        JMeterVariables variables = new JMeterVariables();
        variables.putAll(user.getVariables());
        CountDownLatch ready = new CountDownLatch(1);
        Future<Supplier<SampleResult>> sent = thread.submit(() -> {
            JMeterContext context = JMeterContextService.getContext();
            context.setVariables(variables);
            context.setThread(user.getThread());
            context.setThreadGroup(user.getThreadGroup());
            context.setThreadNum(user.getThreadNum());
            context.setSamplingStarted(true);
            ready.countDown();
            return copy.call();
        });
        ready.await();
        return sent;
    }

    /** Stop ends the wait, and the copy too. */
    SampleResult await(Future<Supplier<SampleResult>> sent) throws InterruptedException {
        try {
            return sent.get().get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            if (sampler instanceof Interruptible waiting) {
                waiting.interrupt();
            }
            sent.cancel(true);
            throw e;
        }
    }

    @Override
    public void close() {
        if (thread != null) {
            if (sampler instanceof ThreadListener connected) {
                thread.execute(connected::threadFinished);
            }
            thread.shutdown();
        }
    }
}
