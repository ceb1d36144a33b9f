package dev.proofload.report;

import dev.proofload.results.Interval;
import dev.proofload.results.Metric;
import dev.proofload.results.Numbers;
import dev.proofload.results.Outcomes;
import dev.proofload.results.Span;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Tells how a run is going: every second in place on a terminal, every ten seconds in a log. For one thread. */
public final class ProgressLine implements Consumer<Interval> {
    private final PrintStream out;
    private final boolean terminal;
    private Span load = Span.NONE;
    private Span recentSpan = Span.NONE;
    private Outcomes recent = new Outcomes();
    private long samples;
    private long errors;

    public ProgressLine(PrintStream out, boolean terminal) {
        this.out = out;
        this.terminal = terminal;
    }

    /** Whether this JVM's console is a terminal. */
    @SuppressWarnings("SystemConsoleNull") // Java 17 has no isTerminal; on 22 to 24 a log merely gets more lines.
    public static boolean hasTerminal() {
        return System.console() != null;
    }

    @Override
    public void accept(Interval interval) {
        Outcomes total = interval.tally().total();
        samples += total.count();
        errors += total.errors();
        recent.add(total);
        load = load.covering(interval.active());
        recentSpan = recentSpan.covering(interval.active());
        if (interval.active().isEmpty() || recentSpan.seconds() < (terminal ? 0.9 : 9.9)) {
            return;
        }
        String line = String.format(
                Locale.ROOT,
                "%5.0f s  users %d  samples %,d  errors %,d  now %s/s%s%s",
                load.seconds(),
                Math.round(interval.userMillis() / 1000.0 / interval.active().seconds()),
                samples,
                errors,
                Numbers.format(recent.count() / recentSpan.seconds()),
                recent.count() == 0
                        ? ""
                        : "  p95 " + Numbers.format(recent.all().percentile(95), Metric.Unit.MILLIS),
                interval.warmUp() ? "  (warm-up)" : "");
        out.print(terminal ? "\r" + StringUtils.rightPad(line, 79) : line + "\n");
        out.flush();
        recent = new Outcomes();
        recentSpan = Span.NONE;
    }
}
