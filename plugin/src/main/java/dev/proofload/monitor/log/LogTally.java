package dev.proofload.monitor.log;

import dev.proofload.results.measures.Measures;
import dev.proofload.run.recorder.Meters;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Secrets;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Counts a log's new lines, and its new exceptions by kind, in bounded memory. Safe for any thread. */
final class LogTally {
    private static final String PREFIX = Measures.INTERNAL + "serverLog.";
    static final String LINES = PREFIX + "lines";
    static final String EXCEPTIONS = PREFIX + "exceptions";
    static final String GROUP = PREFIX + "group.";
    static final int MOST_GROUPS = 50;
    private static final int MOST_OLD = 100_000;
    private static final int LONGEST_SHOWN = 300;

    private final Meters meters;
    private final Secrets secrets;
    private final TraceReader reader = new TraceReader(this::count);
    private final Map<String, String> groups = new HashMap<>();
    private final Map<Integer, Integer> old = new HashMap<>();
    private boolean readsOld;
    private long oldLines;
    private long lines;

    LogTally(Meters meters, Secrets secrets) {
        this.meters = meters;
        this.secrets = secrets;
        meters.counter(EXCEPTIONS);
    }

    /** What comes until {@link #endOld} was there before the run. */
    synchronized void startOld() {
        readsOld = true;
    }

    /** {@code comesAgain} says that those lines will be read a second time, before the new ones. */
    synchronized void endOld(boolean comesAgain) {
        reader.flush();
        reader.forget();
        readsOld = false;
        oldLines = comesAgain ? lines : 0;
        lines = 0;
        if (!comesAgain) {
            old.clear();
        } else if (old.size() >= MOST_OLD) {
            throw new BadInputException(
                    "the command prints over " + MOST_OLD + " old exceptions. Have it print only the log's end");
        }
    }

    synchronized void line(String line) {
        lines++;
        reader.line(line);
    }

    synchronized void finish() {
        reader.flush();
        meters.counter(LINES).add(Math.max(0, lines - oldLines));
    }

    /** Masked before it is cut, since half a secret is not recognised. */
    String shown(String line) {
        return StringUtils.abbreviate(secrets.mask(line), LONGEST_SHOWN);
    }

    private void count(LoggedException exception) {
        int print = exception.hashCode();
        if (readsOld) {
            if (old.size() < MOST_OLD) {
                old.merge(print, 1, Integer::sum);
            }
            return;
        }
        if (old.getOrDefault(print, 0) > 0) {
            old.merge(print, -1, Integer::sum);
            return;
        }
        meters.counter(EXCEPTIONS).increment();
        String group = groups.get(exception.kind());
        if (group == null && groups.size() < MOST_GROUPS) {
            group = GROUP + groups.size();
            groups.put(exception.kind(), group);
            meters.example(group, exception.text().lines().map(this::shown).collect(Collectors.joining("\n")));
        }
        if (group != null) {
            meters.counter(group).increment();
        }
    }
}
