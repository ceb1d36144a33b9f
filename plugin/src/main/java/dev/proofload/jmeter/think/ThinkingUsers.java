package dev.proofload.jmeter.think;

import dev.proofload.jmeter.element.InScope;
import dev.proofload.jmeter.element.Interruption;
import dev.proofload.run.Run;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.PostThreadGroup;
import org.jspecify.annotations.Nullable;

/** The users who are thinking. Each sleeps until it has something to do, and all are woken when the run stops. */
final class ThinkingUsers {
    private final Run run;
    private final Set<Interruption> sleepers = ConcurrentHashMap.newKeySet();

    private ThinkingUsers(Run run) {
        this.run = run;
        run.onStop(() -> sleepers.forEach(Interruption::interrupt));
    }

    static ThinkingUsers of(Run run) {
        return run.resource(ThinkingUsers.class, "", () -> new ThinkingUsers(run));
    }

    /** Answers false when the run ends first. The user stays until then, so that the load holds to the end. */
    boolean pause(JMeterContext user, Duration length) throws InterruptedException {
        BackgroundWork.Source source = InScope.nearest(user, BackgroundWork.Source.class);
        BackgroundWork work = source == null ? null : source.backgroundWork().orElse(null);
        long end = System.nanoTime() + length.toNanos();
        if (work != null) {
            work.pauseStarted(length);
        }
        while (nanosLeft(user) > 0) {
            boolean over = end - System.nanoTime() <= 0;
            if (work != null) {
                work.sendBackground();
            }
            if (over) {
                return true;
            }
            sleep(user, work, end);
        }
        return false;
    }

    private void sleep(JMeterContext user, @Nullable BackgroundWork work, long end) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Interruption sleeper = new Interruption();
        sleeper.begin();
        sleepers.add(sleeper);
        try {
            long nanos = Math.min(end - System.nanoTime(), nanosLeft(user));
            if (work != null) {
                work.awaitBackground(Math.max(0, nanos));
            } else {
                TimeUnit.NANOSECONDS.sleep(nanos);
            }
        } catch (InterruptedException e) {
            if (!sleeper.hasInterrupted()) {
                throw e;
            }
        } finally {
            sleepers.remove(sleeper);
            sleeper.end();
        }
    }

    private long nanosLeft(JMeterContext user) {
        // A tearDown group's users begin after the engine's stop.
        if (user.getThreadGroup() instanceof PostThreadGroup ? run.isStoppedByFinding() : run.isStopping()) {
            return 0;
        }
        long end = user.getThread().getEndTime();
        return end > 0 ? TimeUnit.MILLISECONDS.toNanos(end - System.currentTimeMillis()) : Long.MAX_VALUE;
    }
}
