package dev.proofload.process;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that never outlives this JVM. The end of its standard input asks it to stop, and the system delivers that
 * even after {@code kill -9}. On Ctrl-C the children are stopped newest first, so a run ends before its demo does.
 *
 * <p>Any thread may call any method; {@link #close} may be called more than once.
 */
public final class Child implements AutoCloseable {
    /** An argument that spares a child's own child, and all that this has started: the heal of a fault must outlast its run. */
    public static final String SPARED = "proofload-spared";

    private static final Deque<Child> LIVE = new ArrayDeque<>();
    private static boolean shuttingDown;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(Child::closeAll, "proofload-stop-children"));
    }

    private final Process process;
    private final Duration grace;
    private final Runnable cleanUp;

    private Child(Process process, Duration grace, Runnable cleanUp) {
        this.process = process;
        this.grace = grace;
        this.cleanUp = cleanUp;
    }

    /**
     * Starts a process.
     *
     * @param grace how long it may take to stop before it is killed
     * @param cleanUp runs once it has gone
     * @throws CancellationException when this JVM is already shutting down
     */
    public static Child start(ProcessBuilder builder, Duration grace, Runnable cleanUp) {
        synchronized (LIVE) {
            if (shuttingDown) {
                throw new CancellationException("Interrupted.");
            }
            try {
                Child child = new Child(builder.start(), grace, cleanUp);
                LIVE.push(child);
                return child;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Whether Ctrl-C or a signal is ending this JVM. */
    public static boolean isShuttingDown() {
        synchronized (LIVE) {
            return shuttingDown;
        }
    }

    public OutputStream input() {
        return process.getOutputStream();
    }

    /** The id of the JVM that it is or has started. */
    public Optional<Long> javaProcess() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .filter(each -> each.info().command().orElse("").matches(".*java(\\.exe)?"))
                .map(ProcessHandle::pid)
                .findFirst();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** For a process that no longer listens. */
    public void kill() {
        process.destroyForcibly();
    }

    /** Waits for the process to end by itself, and returns its exit status. */
    public int awaitExit() {
        return process.onExit().join().exitValue();
    }

    /** Whether the process ended within this time. */
    public boolean endsWithin(Duration time) {
        try {
            return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted.");
        }
    }

    @Override
    public synchronized void close() {
        List<ProcessHandle> descendants = process.children()
                .filter(child ->
                        !List.of(child.info().arguments().orElse(new String[0])).contains(SPARED))
                .flatMap(child -> Stream.concat(Stream.of(child), child.descendants()))
                .toList();
        try {
            input().close();
            endsWithin(grace);
        } catch (IOException | CancellationException e) {
            process.destroy();
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
        cleanUp.run();
        synchronized (LIVE) {
            LIVE.remove(this);
        }
    }

    private static void closeAll() {
        List<Child> newestFirst;
        synchronized (LIVE) {
            shuttingDown = true;
            newestFirst = List.copyOf(LIVE);
        }
        newestFirst.forEach(Child::close);
    }
}
