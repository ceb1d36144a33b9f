package dev.proofload.report;

import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.intervals.Interval;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Tells how a run is going: every second in place on a terminal, every ten seconds in a log. */
public final class ProgressLine {
    private ProgressLine() {}

    /** For one thread. */
    public static Consumer<Interval> printer(PrintStream out, boolean terminal) {
        return Progress.every(terminal ? 1 : 10, progress -> {
            String line = of(progress);
            out.print(terminal ? "\r" + StringUtils.rightPad(line, 79) : line + "\n");
            out.flush();
        });
    }

    /** Whether this JVM's console is a terminal. */
    @SuppressWarnings("SystemConsoleNull") // Java 17 has no isTerminal; on 22 to 24 a log merely gets more lines.
    public static boolean hasTerminal() {
        return System.console() != null;
    }

    private static String of(Progress progress) {
        return String.format(
                Locale.ROOT,
                "%5.0f s  users %d  samples %,d  errors %,d  now %s/s%s%s",
                progress.seconds(),
                progress.users(),
                progress.samples(),
                progress.errors(),
                Numbers.format(progress.perSecond()),
                Double.isNaN(progress.p95()) ? "" : "  p95 " + Numbers.format(progress.p95(), Metric.Unit.MILLIS),
                progress.warmUp() ? "  (warm-up)" : "");
    }
}
