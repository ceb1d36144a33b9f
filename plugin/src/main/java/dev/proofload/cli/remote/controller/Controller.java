package dev.proofload.cli.remote.controller;

import dev.proofload.cli.remote.EngineAddress;
import dev.proofload.cli.remote.Message;
import dev.proofload.results.Finding;
import dev.proofload.run.Daemons;
import dev.proofload.run.EnginesSection;
import dev.proofload.run.Run;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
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

    private record Event(EngineLink engine, Message message) {}

    private final Run run;
    private final Job job;
    private final Merger merger;
    private final BlockingQueue<Event> events = new ArrayBlockingQueue<>(MOST_WAITING);
    private final Map<Integer, int[]> gates = new HashMap<>();
    private final CountDownLatch ended = new CountDownLatch(1);

    /** Those that are still to be heard, and those of them that have not sent their last interval. */
    private final Set<EngineLink> connected = new LinkedHashSet<>();

    private final Set<EngineLink> recording = new LinkedHashSet<>();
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
                broadcast(new Message.Judged(run.verdict().orElseThrow()));
            }
            followWhileAny(connected);
        } finally {
            ended.countDown();
        }
    }

    private void interrupt() {
        interrupted = true;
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
            if (interrupted) {
                abandon();
            } else if (run.isStopping()) {
                stop();
            }
        }
    }

    private void follow(EngineLink engine, Message message) {
        if (message instanceof Message.Listening listening) {
            EnginesSection.introduce(
                    run.meters(), engine.name(), engine.folders().run());
            engine.sendPlan(listening.port());
        } else if (message instanceof Message.Described described) {
            merger.describe(engine, described.json());
        } else if (message instanceof Message.Recorded recorded) {
            merger.add(engine, recorded.json());
        } else if (message instanceof Message.Reached reached) {
            arrive(engine, reached);
        } else if (message instanceof Message.LevelEnded level) {
            engine.send(new Message.LevelJudged(level.level(), merger.held(level.level())));
        } else if (message instanceof Message.Stop) {
            stop();
        } else if (message instanceof Message.Complete) {
            recording.remove(engine);
            merger.finish(engine);
        } else if (message instanceof Message.Ended end) {
            part(engine, end);
        }
    }

    private void arrive(EngineLink engine, Message.Reached reached) {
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
            broadcast(new Message.Passed(reached.gate(), all));
        }
    }

    private void loseToSilence(EngineLink engine) {
        part(engine, new Message.Ended(Trouble.silence(job), false));
    }

    private void part(EngineLink engine, Message.Ended end) {
        connected.remove(engine);
        // Should it wake up again, or have failed only in part, it must not go on.
        engine.interrupt();
        if (recording.remove(engine)) {
            merger.finish(engine);
            if (!end.asked()) {
                String trouble = "Engine " + engine.name() + " " + end.reason() + ".";
                run.stop(
                        started
                                ? new Finding(
                                        Finding.Effect.GENERATOR_LIMIT,
                                        "engine-lost",
                                        trouble
                                                + " The other engines were stopped, and these are the results up to then.")
                                : new Finding(Finding.Effect.BAD_INPUT, "engine-unavailable", trouble));
            }
        }
    }

    /** Under load, engines still finish their samples and make their final checks. */
    private void stop() {
        if (!started) {
            abandon();
        } else if (!stopping) {
            broadcast(new Message.Stop());
        }
        stopping = true;
    }

    private void abandon() {
        stopping = true;
        connected.forEach(EngineLink::interrupt);
    }

    private void broadcast(Message order) {
        connected.forEach(engine -> engine.send(order));
    }
}
