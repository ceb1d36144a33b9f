package dev.proofload.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.proofload.concurrent.Daemons;
import dev.proofload.net.fault.NetworkFault;
import dev.proofload.results.Finding;
import dev.proofload.results.intervals.FaultEvent;
import dev.proofload.run.RunContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/**
 * Starts and heals the faults at their times, in the one run that judges: a controller's, or that of a single machine. Each
 * name has a thread. A network fault is only an event here, which {@link FaultEffects} acts on wherever there are users.
 */
public final class FaultRunner {
    /** After a stop, a command that causes a fault has this long to end, so that its heal does not cross it. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final RunContext run;
    private final FaultSchedule schedule;
    private final FaultShell shell;
    private final CountDownLatch over = new CountDownLatch(1);
    private final List<Thread> threads = new ArrayList<>();
    private final Map<String, Integer> started = new ConcurrentHashMap<>();
    private volatile long stoppedAtNanos;

    private FaultRunner(RunContext run, FaultSchedule schedule, FaultShell shell) {
        this.run = run;
        this.schedule = schedule;
        this.shell = shell;
    }

    /** Call before the load. */
    public static void start(RunContext run, FaultSchedule schedule, FaultShell shell) {
        FaultRunner runner = new FaultRunner(run, schedule, shell);
        run.recorder().faults().expect();
        run.onStop(runner::stop);
        run.onEnd(RunContext.Stage.HEAL, runner::finish);
        run.recorder().onMeasuring(runner::begin);
    }

    private synchronized void begin(long loadStartMillis) {
        if (over.getCount() == 0) {
            return;
        }
        long loadStartNanos =
                System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(run.recorder().now() - loadStartMillis);
        for (List<FaultSchedule.Turn> turns : schedule.turnsByName().values()) {
            Thread thread = Daemons.named("fault").newThread(() -> {
                for (FaultSchedule.Turn turn : turns) {
                    if (waitUntil(loadStartNanos, turn.start())) {
                        cause(turn.fault(), loadStartMillis);
                    }
                }
            });
            threads.add(thread);
            thread.start();
        }
    }

    private void cause(Fault fault, long loadStartMillis) {
        int number = started.merge(fault.name(), 1, Integer::sum);
        Consumer<FaultEvent.Kind> record = kind -> run.recorder()
                .record(now -> new FaultEvent(
                        kind,
                        fault.name(),
                        number,
                        now,
                        loadStartMillis,
                        fault.network().map(NetworkFault::toString).orElse("")));
        // Made ready first, so that it also runs when this JVM is killed during the fault.
        Optional<FaultShell.Pending> heal = fault.heal().map(command -> shell.prepare(title(fault, "heal"), command));
        record.accept(FaultEvent.Kind.STARTED);
        long began = System.nanoTime();
        try {
            if (fault.run()
                    .map(command -> shell.prepare(title(fault, "run"), command))
                    .map(command -> succeeds(fault, "run", command, this::isLongStopped))
                    .orElse(true)) {
                boolean unused = waitUntil(began, fault.length());
            }
        } finally {
            boolean unused = heal.map(command -> succeeds(fault, "heal", command, () -> false))
                    .orElse(true);
            record.accept(over.getCount() == 0 ? FaultEvent.Kind.HEALED_AT_END : FaultEvent.Kind.HEALED);
        }
    }

    private boolean succeeds(Fault fault, String key, FaultShell.Pending command, BooleanSupplier giveUp) {
        Optional<String> failure = command.run(fault.timeout(), giveUp);
        failure.ifPresent(how -> run.report(Finding.inconclusive(
                "fault-command-failed",
                title(fault, key) + " " + StringUtils.removeEnd(how, ".") + ". "
                        + (key.equals("heal") ? "The target may still be broken." : "The fault may not have happened.")
                        + " Its output is in " + FaultLog.FILE + ".")));
        return failure.isEmpty();
    }

    private static String title(Fault fault, String key) {
        return "The \"" + key + "\" of \"" + fault.name() + '"';
    }

    /** Answers false, at once, when the load ends first. */
    private boolean waitUntil(long originNanos, Duration time) {
        long left = TimeUnit.NANOSECONDS.convert(time) - (System.nanoTime() - originNanos);
        return !Uninterruptibles.awaitUninterruptibly(over, left, TimeUnit.NANOSECONDS);
    }

    private boolean isLongStopped() {
        long since = stoppedAtNanos;
        return since != 0 && System.nanoTime() - since > GRACE.toNanos();
    }

    private void stop() {
        stoppedAtNanos = System.nanoTime();
        over.countDown();
    }

    private void finish() {
        List<Thread> running;
        synchronized (this) {
            over.countDown();
            running = List.copyOf(threads);
        }
        running.forEach(Uninterruptibles::joinUninterruptibly);
        if (!running.isEmpty() || !run.isStopping()) {
            schedule.turnsByName().forEach(this::reportIfMissed);
        }
    }

    private void reportIfMissed(String name, List<FaultSchedule.Turn> turns) {
        int done = started.getOrDefault(name, 0);
        turns.stream()
                .skip(done)
                .filter(turn -> done == 0 || turn.fault().counted())
                .findFirst()
                .ifPresent(turn -> run.report(new Finding(
                        run.isSmoke() ? Finding.Effect.NOTE : Finding.Effect.INCONCLUSIVE,
                        "fault-not-due",
                        "The load ended before the fault \"" + name + "\" of " + Fault.seconds(turn.start())
                                + " could begin, so it was not tested. Run for longer, or move the fault.")));
    }
}
