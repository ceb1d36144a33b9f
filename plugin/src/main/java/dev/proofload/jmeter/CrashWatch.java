package dev.proofload.jmeter;

import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.threads.JMeterThread;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.slf4j.LoggerFactory;

/**
 * Notices what JMeter only logs: a user who died, a sampler that threw, a script that failed. None of them leaves a
 * failed sample, so the run would pass on less load, or fewer checks, than the plan asks for. Safe for any thread.
 */
final class CrashWatch implements AutoCloseable {
    private static final long LAST_WORDS_MILLIS = 500;

    private final Run run;
    private final Queue<Thread> finishing = new ConcurrentLinkedQueue<>();
    private final Errors errors = new Errors();

    CrashWatch(Run run) {
        this.run = run;
        errors.start();
        rootLogger().addAppender(errors);
        run.onEnd(Run.Stage.DRAIN, this::awaitLastWords);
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
        rootLogger().removeAppender(errors);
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
                "user-died", "A user's thread died, so the load was less than asked: " + shorten(cause)));
    }

    private void logged(LogEvent event) {
        String source = String.valueOf(event.getLoggerName());
        String message = event.getMessage().getFormattedMessage();
        String whole = event.getThrown() == null ? message : message + " " + event.getThrown();
        boolean engine = source.equals(JMeterThread.class.getName());
        if (engine && message.startsWith("Test failed")) {
            died(whole);
        } else if ((engine && !message.contains("Assertion"))
                || source.endsWith("Processor")
                || source.endsWith("Timer")) {
            run.report(Finding.inconclusive(
                    "element-crashed",
                    "An element failed without failing a sample, so the plan did not run as written: "
                            + shorten(whole)));
        }
    }

    private static String shorten(String text) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(text), 500);
    }

    private static Logger rootLogger() {
        return (Logger) LogManager.getRootLogger();
    }

    private final class Errors extends AbstractAppender {
        Errors() {
            super(
                    "proofload-" + UUID.randomUUID(),
                    null,
                    null,
                    true,
                    org.apache.logging.log4j.core.config.Property.EMPTY_ARRAY);
        }

        @Override
        public void append(LogEvent event) {
            // The JSON extractors log an error for a reply that merely lacks what they look for.
            if (event.getLevel().isMoreSpecificThan(Level.ERROR)
                    && !String.valueOf(event.getLoggerName()).contains(".extractor.json")) {
                logged(event);
            }
        }
    }
}
