package dev.proofload.monitor.log;

import dev.proofload.concurrent.Daemons;
import dev.proofload.settings.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/**
 * A shell command's output as a log. One that keeps running is followed, from its first pause on. One that ends is run
 * again after the load, and what it printed the first time is old.
 */
final class LogCommand implements LogSource {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Duration FIRST_OUTPUT = Duration.ofSeconds(3);
    private static final Duration LONGEST_START = Duration.ofSeconds(10);
    private static final Duration LONGEST_RUN = Duration.ofSeconds(60);

    private final String command;
    private final Encoding encoding;
    private final LogTally tally;
    private volatile @Nullable Process process;
    private volatile String lastLine = "";
    private volatile long quietAt;
    private volatile long chunks;
    private long chunksPolled;
    private Future<Integer> exit = new FutureTask<>(() -> 0);
    private boolean follows;

    LogCommand(String command, Encoding encoding, LogTally tally) {
        this.command = command;
        this.encoding = encoding;
        this.tally = tally;
    }

    @Override
    public void start() throws IOException, InterruptedException {
        tally.startOld();
        long deadline = System.nanoTime() + LONGEST_START.toNanos();
        launch();
        while (!exit.isDone() && System.nanoTime() - quietAt < 0 && System.nanoTime() - deadline < 0) {
            TimeUnit.MILLISECONDS.sleep(20);
        }
        follows = !exit.isDone();
        if (!follows) {
            requireSuccess();
        }
        tally.endOld(!follows);
    }

    @Override
    public boolean poll() {
        long before = chunksPolled;
        chunksPolled = chunks;
        return chunksPolled > before;
    }

    @Override
    public void finish() throws IOException, InterruptedException {
        if (!follows) {
            launch();
            requireSuccess();
        } else if (exit.isDone()) {
            requireSuccess();
            throw new IOException(
                    "the command ended during the run. Give one that follows the log, or that ends at once");
        }
    }

    @Override
    public void close() {
        Process running = process;
        if (running != null) {
            List<ProcessHandle> descendants = running.descendants().toList();
            running.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** A container's log comes on both of the command's outputs. */
    private void launch() throws IOException {
        Process started = new ProcessBuilder(
                        SystemUtils.IS_OS_WINDOWS ? List.of("cmd", "/c", command) : List.of("sh", "-c", command))
                .redirectErrorStream(true)
                .start();
        process = started;
        started.getOutputStream().close();
        quietAt = System.nanoTime() + FIRST_OUTPUT.toNanos();
        FutureTask<Integer> reading = new FutureTask<>(() -> {
            read(started.getInputStream());
            return started.waitFor();
        });
        exit = reading;
        Daemons.named("server-log-command").newThread(reading).start();
    }

    private void read(InputStream output) throws IOException {
        byte[] chunk = new byte[LogLines.CHUNK];
        LogLines lines = null;
        long count = chunks;
        for (int length = output.read(chunk); length >= 0; length = output.read(chunk)) {
            if (lines == null) {
                lines = new LogLines(encoding, Arrays.copyOf(chunk, length), line -> {
                    lastLine = line;
                    tally.line(line);
                });
            }
            lines.add(chunk, length);
            chunks = ++count;
            quietAt = System.nanoTime() + PAUSE.toNanos();
        }
        if (lines != null) {
            lines.end();
        }
    }

    private void requireSuccess() throws IOException, InterruptedException {
        try {
            int status = exit.get(LONGEST_RUN.toSeconds(), TimeUnit.SECONDS);
            if (status != 0) {
                throw new IOException("the command ended with status " + status
                        + (lastLine.isEmpty() ? "" : ", after: " + tally.shown(lastLine)));
            }
        } catch (ExecutionException e) {
            throw new IOException(
                    StringUtils.defaultString(
                            e.getCause() == null ? null : e.getCause().getMessage()),
                    e);
        } catch (TimeoutException e) {
            throw new IOException("the command did not end within " + LONGEST_RUN.toSeconds() + " s", e);
        }
    }
}
