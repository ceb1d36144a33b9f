package dev.proofload.run.generator;

import dev.proofload.concurrent.Daemons;
import dev.proofload.run.RunContext;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.function.FailableRunnable;
import org.slf4j.LoggerFactory;

/**
 * Has clients load their classes and start their threads before the clock starts, since a first sample would otherwise
 * charge the target with that. Each does so against a server inside this JVM, once in its life, and beside the rest of the
 * run's start. Safe for any thread.
 */
public final class WarmStart {
    private static final long LONGEST_SECONDS = 15;
    private static final Map<String, CompletableFuture<?>> BY_CLIENT = new ConcurrentHashMap<>();

    private final RunContext run;
    private volatile boolean awaited;

    private WarmStart(RunContext run) {
        this.run = run;
    }

    public static WarmStart of(RunContext run) {
        return run.resource(WarmStart.class, "", () -> new WarmStart(run));
    }

    /** The exercise must send the target nothing, and record nothing in the run. A smoke run judges no speed, and skips it. */
    public void add(String client, FailableRunnable<Exception> exercise) {
        if (!run.isSmoke()) {
            BY_CLIENT.computeIfAbsent(client, absent -> begin(client, exercise));
        }
        if (awaited) {
            await();
        }
    }

    /** Returns when the clients so far are ready. Any that is added later is then waited for at once. */
    public void await() {
        awaited = true;
        BY_CLIENT.values().forEach(CompletableFuture::join);
    }

    private static CompletableFuture<?> begin(String client, FailableRunnable<Exception> exercise) {
        Runnable attempt = () -> {
            try {
                exercise.run();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
        return CompletableFuture.runAsync(
                        attempt,
                        task -> Daemons.named("warm-start").newThread(task).start())
                .orTimeout(LONGEST_SECONDS, TimeUnit.SECONDS)
                .exceptionally(failure -> {
                    LoggerFactory.getLogger(WarmStart.class)
                            .warn("The first samples of {} may be slow", client, failure);
                    return null;
                });
    }
}
