package dev.proofload.importing;

import dev.proofload.results.Finding;
import dev.proofload.results.Numbers;
import dev.proofload.results.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lays runs end to end when results hold several, as a file does that JMeter appended to. Nothing in such a file says
 * where a run ends, so a time without samples counts as a pause of the run up to a limit. For one thread.
 */
final class Pauses {
    private static final long SHORTEST_MILLIS = 5000;

    private final long longestMillis;
    private final Consumer<Pauses> readAgain;
    private final ActivePeriods seen;
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;
    private @Nullable NavigableMap<Long, Long> shiftFrom;

    /**
     * Later rows may fill what looks like a gap, so at the first one {@code readAgain} has to show all samples to
     * another instance. Results without a gap are read once.
     */
    Pauses(Duration longest, Consumer<Pauses> readAgain) {
        this(longest.toMillis(), Math.min(SHORTEST_MILLIS, longest.toMillis()), readAgain);
    }

    private Pauses(long longestMillis, long shortestMillis, Consumer<Pauses> readAgain) {
        this.longestMillis = longestMillis;
        this.readAgain = readAgain;
        seen = new ActivePeriods(shortestMillis);
    }

    /** Takes a time of load, and tells by how much to move it back. The run that comes first in the files stays put. */
    long shift(long start, long end) {
        if (shiftFrom == null && first <= last && Math.max(start - last, first - end) > longestMillis) {
            shiftFrom = shifts();
        }
        seen.add(start, end);
        first = Math.min(first, start);
        last = Math.max(last, end);
        return shiftFrom == null ? 0 : at(shiftFrom, start);
    }

    /** Call after the last sample. */
    List<Finding> findings() {
        List<Span> gaps = seen.gaps();
        List<Span> between = gaps.stream().filter(this::isBetweenRuns).toList();
        double leftOut = between.stream().mapToDouble(Span::seconds).sum();
        double counted = gaps.stream().mapToDouble(Span::seconds).sum() - leftOut;
        double measured = new Span(first, last).seconds() - leftOut;
        List<Finding> findings = new ArrayList<>();
        if (!between.isEmpty()) {
            findings.add(Finding.note(
                    "several-runs",
                    "The results hold " + Numbers.counted(between.size() + 1, "run") + ", each more than "
                            + seconds(longestMillis / 1000.0) + " from the next. They are laid end to end, and the "
                            + seconds(leftOut) + " between them are left out of throughput."
                            + " If the plan itself pauses so long, raise --longest-pause of `report`."));
        }
        if (counted > measured / 4) {
            findings.add(Finding.note(
                    "long-pauses",
                    "No sample was under way for " + seconds(counted) + " of the " + seconds(measured)
                            + ", which lowers throughput. If that time lies between runs that were saved together,"
                            + " lower --longest-pause of `report` to leave it out."));
        }
        return findings;
    }

    private NavigableMap<Long, Long> shifts() {
        Pauses all = new Pauses(Long.MAX_VALUE, Math.min(SHORTEST_MILLIS, longestMillis), never -> {});
        readAgain.accept(all);
        NavigableMap<Long, Long> shifts = new TreeMap<>();
        shifts.put(Long.MIN_VALUE, 0L);
        all.seen.gaps().stream()
                .filter(this::isBetweenRuns)
                .forEach(gap -> shifts.put(gap.to(), at(shifts, gap.from()) + gap.to() - gap.from()));
        long staying = at(shifts, first);
        shifts.replaceAll((start, shift) -> shift - staying);
        return shifts;
    }

    private boolean isBetweenRuns(Span gap) {
        return gap.to() - gap.from() > longestMillis;
    }

    private static long at(NavigableMap<Long, Long> shifts, long millis) {
        return Objects.requireNonNull(shifts.floorEntry(millis)).getValue();
    }

    private static String seconds(double seconds) {
        return Numbers.format(seconds) + " s";
    }
}
