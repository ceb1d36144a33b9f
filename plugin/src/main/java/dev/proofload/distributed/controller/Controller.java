package dev.proofload.distributed.controller;

import dev.proofload.concurrent.Daemons;
import dev.proofload.distributed.EngineAddress;
import dev.proofload.distributed.EngineMessage;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.run.generator.EnginesSection;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.function.Failable;

/**
 * Leads the engines through one run: it keeps them in step, stops all when one stops or is lost, and ends the run when
 * each is accounted for. One thread does all that, on the messages that the links hand it.
 */
final class Controller {
    private static final int MOST_WAITING = 1000;
    private static final long LOOK_EVERY_MILLIS = 50;

    /** After Ctrl-C, how long the engines have for their last intervals. */
    private static final Duration LAST_WORDS = Duration.ofSeconds(15);

    private record Event(EngineLink engine, EngineMessage message) {}

    private final Run run;
    private final Job job;
    private final Merger merger;
    private final BlockingQueue<Event> events = new ArrayBlockingQueue<>(MOST_WAITING);
    private final Map<Integer, int[]> gates = new HashMap<>();
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Those that are still to be heard, and those of them that have not sent their last interval. */
    private final Set<EngineLink> connected = new LinkedHashSet<>();

    private final Set<EngineLink> recording = new LinkedHashSet<>();
    private final Set<EngineLink> awaitingHeal = new HashSet<>();
    private boolean started;
    private boolean stopping;
    private volatile boolean interrupted;

    Controller(Run run, Job job, List<EngineAddress> engines) {
        this.run = run;
        this.job = job;
        merger = new Merger(run, engines.size());
        for (EngineAddress address : engines) {
            connected.add(new EngineLink(
                    address,
                    connected.size(),
                    job,
                    (engine, message) -> Failable.run(() -> events.put(new Event(engine, message)))));
        }
        recording.addAll(connected);
        List<EngineLink> all = List.copyOf(connected);
        run.recorder()
                .faults()
                .listen(event -> all.forEach(engine -> engine.send(new EngineMessage.FaultChanged(event))));
    }

    /** Returns when the run is judged and the engines are free for the next. */
    void lead() throws InterruptedException {
        Runtime.getRuntime().addShutdownHook(Daemons.named("shutdown").newThread(this::interrupt));
        try {
            connected.forEach(EngineLink::open);
            followWhileAny(recording);
            if (interrupted) {
                run.interrupt();
            } else {
                run.end();
                broadcast(new EngineMessage.Judged(run.verdict().orElseThrow()));
            }
            followWhileAny(connected);
        } finally {
            ended.countDown();
        }
    }

    private void interrupt() {
        interrupted = true;
        run.heal();
        boolean unused = Failable.call(() -> ended.await(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS));
        run.interrupt();
    }

    private void followWhileAny(Set<EngineLink> engines) throws InterruptedException {
        while (!engines.isEmpty()) {
            Event event = events.poll(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
            if (event != null && connected.contains(event.engine())) {
                follow(event.engine(), event.message());
            }
            if (events.isEmpty()) {
                connected.stream().filter(EngineLink::isSilent).toList().forEach(this::loseToSilence);
            }
            if (!awaitingHeal.isEmpty() && awaitingHeal.containsAll(recording)) {
                heal();
            }
            if (interrupted) {
                abandon();
            } else if (run.isStopping()) {
                stop();
            }
        }
    }

    private void follow(EngineLink engine, EngineMessage message) {
        if (message instanceof EngineMessage.Listening listening) {
            EnginesSection.introduce(
                    run.meters(), engine.name(), engine.folders().run());
            engine.sendPlan(listening.port());
        } else if (message instanceof EngineMessage.Described described) {
            merger.describe(engine, described.json());
        } else if (message instanceof EngineMessage.Recorded recorded) {
            merger.add(engine, recorded.json());
        } else if (message instanceof EngineMessage.Reached reached) {
            arrive(engine, reached);
        } else if (message instanceof EngineMessage.LevelEnded level) {
            engine.send(new EngineMessage.LevelJudged(level.level(), merger.held(level.level())));
        } else if (message instanceof EngineMessage.Measuring) {
            run.recorder().loadBegins();
        } else if (message instanceof EngineMessage.LoadEnded) {
            awaitingHeal.add(engine);
        } else if (message instanceof EngineMessage.Stop) {
            stop();
        } else if (message instanceof EngineMessage.Complete) {
            recording.remove(engine);
            merger.finish(engine);
        } else if (message instanceof EngineMessage.Ended end) {
            part(engine, end);
        }
    }

    /** On another thread, since the engines must be heard meanwhile. */
    private void heal() {
        List<EngineLink> waiting = List.copyOf(awaitingHeal);
        awaitingHeal.clear();
        Daemons.named("heal")
                .newThread(() -> {
                    run.heal();
                    waiting.forEach(engine -> engine.send(new EngineMessage.Healed()));
                })
                .start();
    }

    private void arrive(EngineLink engine, EngineMessage.Reached reached) {
        int[] times = gates.computeIfAbsent(reached.gate(), absent -> new int[job.engines()]);
        int before = Arrays.stream(times).min().orElseThrow();
        times[engine.index()] = reached.times();
        int all = Arrays.stream(times).min().orElseThrow();
        if (all > before && !stopping) {
            if (!started) {
                System.out.println(
                        "The load starts on " + job.engines() + (job.engines() == 1 ? " engine." : " engines."));
            }
            started = true;
            broadcast(new EngineMessage.Passed(reached.gate(), all));
        }
    }

    private void loseToSilence(EngineLink engine) {
        part(engine, new EngineMessage.Ended(EngineErrors.silence(job), false));
    }

    private void part(EngineLink engine, EngineMessage.Ended end) {
        connected.remove(engine);
        // Should it wake up again, or have failed only in part, it must not go on.
        engine.interrupt();
        if (recording.remove(engine)) {
            merger.finish(engine);
            if (!end.asked()) {
                String failure = "Engine " + engine.name() + " " + end.reason() + ".";
                run.stop(
                        started
                                ? new Finding(
                                        Finding.Effect.GENERATOR_LIMIT,
                                        "engine-lost",
                                        failure
                                                + " The other engines were stopped, and these are the results up to then.")
                                : new Finding(Finding.Effect.BAD_INPUT, "engine-unavailable", failure));
            }
        }
    }

    /** Under load, engines still finish their samples and make their final checks. */
    private void stop() {
        if (!started) {
            abandon();
        } else if (!stopping) {
            broadcast(new EngineMessage.Stop());
        }
        stopping = true;
    }

    private void abandon() {
        stopping = true;
        connected.forEach(EngineLink::interrupt);
    }

    private void broadcast(EngineMessage order) {
        connected.forEach(engine -> engine.send(order));
    }
}
