package dev.proofload.jmeter;

import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterThread;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Notices what JMeter only logs: a user who died, a sampler that threw, a script or function that failed. None of them leaves a
 * failed sample, so the run would pass on less load, or fewer checks, than the plan asks for. Safe for any thread.
 */
final class CrashWatch implements AutoCloseable {
    private static final long LAST_WORDS_MILLIS = 500;

    /** An assertion that throws fails its sample. */
    private static final Pattern ASSERTION = Pattern.compile("(Error|Exception) processing Assertion");

    private final Run run;
    private final Queue<Thread> finishing = new ConcurrentLinkedQueue<>();
    private final Crashes crashes = new Crashes();
    private final LogTap tap;

    CrashWatch(Run run) {
        this.run = run;
        tap = LogTap.open(this::logged);
        run.onEnd(Run.Stage.DRAIN, this::awaitLastWords);
        run.onEnd(Run.Stage.DRAIN, this::checkTap);
    }

    /** Without one of its ways into JMeter, Proofload cannot tell that the plan ran as written. */
    static Finding hookFailed(String unseen, String cure) {
        return Finding.inconclusive(
                "hook-failed",
                "Proofload could not see " + unseen + ", so the plan may not have run as written. " + cure);
    }

    /** Call on the user's thread. */
    void userStarted() {
        Thread.currentThread().setUncaughtExceptionHandler((thread, cause) -> {
            LoggerFactory.getLogger(CrashWatch.class).warn("{} died", thread.getName(), cause);
            died(cause.toString());
        });
    }

    /** JMeter takes a user for finished just before the error that ended it reaches the handler. */
    void userFinishing() {
        finishing.removeIf(thread -> !thread.isAlive());
        if (!finishing.contains(Thread.currentThread())) {
            finishing.add(Thread.currentThread());
        }
    }

    @Override
    public void close() {
        tap.close();
    }

    private void awaitLastWords() {
        // Pooled threads outlive their users, hence the deadline.
        long deadline = System.currentTimeMillis() + LAST_WORDS_MILLIS;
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
            run.report(hookFailed(
                    "JMeter's log, where alone a failing script or function shows",
                    "Log through JMeter's own Log4j, and do not load its configuration again during a run."));
        }
    }

    private void logged(LogTap.Entry entry) {
        JMeterContext context = JMeterContextService.getContext();
        boolean engine = entry.error() && entry.source().equals(JMeterThread.class.getName());
        boolean death = engine && entry.message().startsWith("Test failed");
        if (death) {
            died(entry.text());
        }
        // Off the users' threads JMeter evaluates fields too early for their variables, which does no harm.
        boolean crash = engine
                ? !ASSERTION.matcher(entry.message()).lookingAt() && (!death || isInFunction(entry.thrown()))
                : context.getThread() != null && crashes.include(entry);
        if (crash
                && UserWatch.current()
                        .filter(user -> user.isBeingCutOff(entry.text()))
                        .isEmpty()) {
            String place =
                    context.getThreadGroup() == null ? "" : " in \"" + StartValues.name(context.getThreadGroup()) + '"';
            run.report(Crashes.finding(place, entry.text()));
        }
    }

    private static boolean isInFunction(@Nullable Throwable thrown) {
        return thrown != null && ExceptionUtils.getStackTrace(thrown).contains(CompoundVariable.class.getName());
    }
}
