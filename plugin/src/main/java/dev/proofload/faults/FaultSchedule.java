package dev.proofload.faults;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A run's faults, each time that each happens. Those of one name take turns; others may overlap. Immutable. */
public final class FaultSchedule {
    private final List<Fault> faults;
    private final Map<String, List<Turn>> turnsByName = new LinkedHashMap<>();

    record Turn(Fault fault, Duration start) {}

    /** Throws {@link BadInputException} for too many faults, and for those of one name that overlap. */
    public FaultSchedule(List<Fault> faults) {
        this.faults = List.copyOf(faults);
        FaultFields.require(
                faults.stream().mapToLong(fault -> fault.starts().size()).sum() <= FaultFields.MOST_FAULTS,
                "The run has over " + FaultFields.MOST_FAULTS
                        + " faults, each repetition counted. Raise \"every\", or lower \"times\".");
        faults.stream()
                .flatMap(fault -> fault.starts().stream().map(start -> new Turn(fault, start)))
                .sorted(Comparator.comparing(Turn::start))
                .forEach(this::add);
    }

    /** Throws {@link BadInputException} for a fault that cannot come due in a measured load of this length. */
    public void requireWithin(Duration load) {
        for (Fault fault : faults) {
            Duration last = fault.starts().get(fault.starts().size() - 1);
            FaultFields.require(
                    last.compareTo(load) < 0,
                    "The fault \"" + fault.name() + "\" is due at " + Fault.seconds(last)
                            + ", but the measured load ends after " + Fault.seconds(load)
                            + ". Raise duration, or move the fault; its times count from the end of the warm-up.");
        }
    }

    public List<Fault> faults() {
        return faults;
    }

    public String describe() {
        return faults.stream()
                .map(Fault::describe)
                .collect(Collectors.joining("", "Faults, timed from the start of the measured load:\n", ""));
    }

    Map<String, List<Turn>> turnsByName() {
        return turnsByName;
    }

    private void add(Turn turn) {
        List<Turn> turns = turnsByName.computeIfAbsent(turn.fault.name(), absent -> new ArrayList<>());
        if (!turns.isEmpty()) {
            Turn earlier = turns.get(turns.size() - 1);
            Duration end = earlier.start.plus(earlier.fault.length());
            FaultFields.require(
                    turn.start.compareTo(end) >= 0 && !turn.start.equals(earlier.start),
                    "The fault \"" + turn.fault.name() + "\" overlaps itself: it begins at " + Fault.seconds(turn.start)
                            + ", while that of " + Fault.seconds(earlier.start) + " lasts until " + Fault.seconds(end)
                            + ". Move it, or shorten \"for\". Faults with different names may overlap.");
        }
        turns.add(turn);
    }
}
