package dev.proofload.monitor.log;

import dev.proofload.concurrent.Daemons;
import dev.proofload.results.Finding;
import dev.proofload.run.LoadContext;
import dev.proofload.run.RunContext;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** Reads the target's log from before the load until it has gone quiet after it, on a thread of its own. */
public final class LogWatch implements AutoCloseable {
    private static final String COMMAND = "command:";
    public static final Field<String> SERVER_LOG = Field.text(
                    "serverLog",
                    "Server log",
                    "The target's log, whose new exceptions fail the run: a file, or " + COMMAND
                            + " and a shell command that prints it.",
                    "")
            .following("serverLog")
            .under("The target's log");

    private static final long POLL_MILLIS = 200;

    /** A server may write its log a moment after it has answered. */
    private static final int QUIET_POLLS = 3;

    private static final int MOST_LAST_POLLS = 25;

    private final LoadContext run;
    private final LogSource source;
    private final LogTally tally;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("server-log"));
    private boolean ended;

    private LogWatch(LoadContext run, LogSource source, LogTally tally) {
        this.run = run;
        this.source = source;
        this.tally = tally;
    }

    /** Throws {@link BadInputException} for a log that cannot be read. */
    public static void start(LoadContext run, String log, Encoding encoding) {
        LogTally tally = new LogTally(run.meters(), run.secrets());
        try {
            LogSource source = log.startsWith(COMMAND)
                    ? new LogCommand(
                            Parsers.required("a command after " + COMMAND).apply(log.substring(COMMAND.length())),
                            encoding,
                            tally)
                    : new LogFile(Path.of(log), encoding, tally);
            LogWatch watch = run.resource(LogWatch.class, "", () -> new LogWatch(run, source, tally));
            source.start();
            var unused =
                    watch.thread.scheduleWithFixedDelay(watch::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
            run.onEnd(RunContext.Stage.FINAL_CHECKS, watch::finish);
        } catch (IOException | InvalidPathException | BadInputException e) {
            throw new BadInputException("Parameter serverLog cannot be read: " + reason(e) + ".", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        run.describe(SERVER_LOG.key(), log);
    }

    @Override
    public void close() {
        thread.shutdown();
        IOUtils.closeQuietly(source);
    }

    private synchronized boolean poll() {
        try {
            return !ended && source.poll();
        } catch (IOException | RuntimeException e) {
            giveUp(e);
            return false;
        }
    }

    private void finish() {
        thread.shutdown();
        try {
            for (int polls = 0, quiet = 0; quiet < QUIET_POLLS && polls < MOST_LAST_POLLS; polls++) {
                TimeUnit.MILLISECONDS.sleep(POLL_MILLIS);
                quiet = poll() ? 0 : quiet + 1;
            }
            readRest();
        } catch (IOException | BadInputException e) {
            giveUp(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            giveUp(e);
        }
        tally.finish();
    }

    private synchronized void readRest() throws IOException, InterruptedException {
        if (!ended) {
            ended = true;
            source.finish();
        }
    }

    private synchronized void giveUp(Exception problem) {
        ended = true;
        run.report(Finding.inconclusive(
                "server-log-unreadable",
                "The server's log could not be read to the end, so exceptions may be missing: " + reason(problem)
                        + "."));
    }

    private static String reason(Exception problem) {
        return StringUtils.removeEnd(
                problem.getMessage() == null || problem instanceof FileSystemException
                        ? problem.toString()
                        : problem.getMessage(),
                ".");
    }
}
