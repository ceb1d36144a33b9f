package dev.proofload.jmeter.watch;

import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.internals.Crashes;
import dev.proofload.jmeter.internals.Hooks;
import dev.proofload.jmeter.internals.LogTap;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.slf4j.LoggerFactory;

/**
 * Notices what JMeter only logs: a user who died, a sampler that threw, a script or function that failed. None of them leaves a
 * failed sample, so the run would pass on less load, or fewer checks, than the plan asks for. Safe for any thread.
 */
public final class CrashWatch implements AutoCloseable {
    private static final long DEATH_NOTICE_MILLIS = 500;

    private final Run run;
    private final Queue<Thread> finishing = new ConcurrentLinkedQueue<>();
    private final Crashes crashes = new Crashes();
    private final LogTap tap;

    public CrashWatch(Run run) {
        this.run = run;
        Hooks.check().ifPresent(run::report);
        tap = LogTap.open(this::logged);
        run.onEnd(Run.Stage.DRAIN, this::awaitFinishingThreads);
        run.onEnd(Run.Stage.DRAIN, this::checkTap);
    }

    /** Call on the user's thread. */
    public void userStarted() {
        Thread.currentThread().setUncaughtExceptionHandler((thread, cause) -> {
            LoggerFactory.getLogger(CrashWatch.class).warn("{} died", thread.getName(), cause);
            died(cause.toString());
        });
    }

    /** JMeter takes a user for finished just before the error that ended it reaches the handler. */
    public void userFinishing() {
        finishing.removeIf(thread -> !thread.isAlive());
        if (!finishing.contains(Thread.currentThread())) {
            finishing.add(Thread.currentThread());
        }
    }

    @Override
    public void close() {
        tap.close();
    }

    private void awaitFinishingThreads() {
        // Pooled threads outlive their users, hence the deadline.
        long deadline = System.currentTimeMillis() + DEATH_NOTICE_MILLIS;
        try {
            for (Thread thread : finishing) {
                TimeUnit.MILLISECONDS.timedJoin(thread, deadline - System.currentTimeMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void died(String cause) {
        run.report(Finding.inconclusive(
                "user-died", "A user's thread died, so the load was less than asked: " + Crashes.shorten(cause)));
    }

    private void checkTap() {
        if (!tap.works()) {
            run.report(Hooks.failed(
                    "JMeter's log, where alone a failing script or function shows",
                    "Log through JMeter's own Log4j, and do not load its configuration again during a run."));
        }
    }

    private void logged(LogTap.Entry entry) {
        JMeterContext context = JMeterContextService.getContext();
        if (Crashes.isUsersDeath(entry)) {
            died(entry.text());
        }
        if (crashes.isOfAUser(entry)
                && UserWatch.current()
                        .filter(user -> user.isBeingCutOff(entry.text()))
                        .isEmpty()) {
            String place =
                    context.getThreadGroup() == null ? "" : " in \"" + StartValues.name(context.getThreadGroup()) + '"';
            run.report(Crashes.finding(place, entry.text()));
        }
    }
}
