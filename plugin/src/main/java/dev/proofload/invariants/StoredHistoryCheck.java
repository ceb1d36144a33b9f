package dev.proofload.invariants;

import dev.proofload.invariants.check.CheckedInvariant;
import dev.proofload.invariants.check.HistoryCheck;
import dev.proofload.invariants.check.InvariantFigure;
import dev.proofload.invariants.history.HistorySource;
import dev.proofload.results.intervals.FaultWindow;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import dev.proofload.results.storage.FolderCheck;
import dev.proofload.results.storage.RunFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the histories on disk, and turns the result into measures. */
public final class StoredHistoryCheck implements FolderCheck {
    @Override
    public boolean owns(MeasureName measure) {
        return measure.firstWord().equals(InvariantMeasures.FIRST_WORD)
                || Stream.of(InvariantFigure.values())
                        .anyMatch(figure -> FaultWindow.countsAnomalies(measure, figure.toString()));
    }

    @Override
    public Optional<Measures> check(RunFolder folder, List<FaultWindow> faults) throws IOException {
        return check(folder.filesNamed(HistorySource.FILE), faults);
    }

    static Optional<Measures> check(List<Path> files, List<FaultWindow> faults) throws IOException {
        Measures measures = new Measures();
        List<CheckedInvariant> invariants = HistoryCheck.check(
                HistorySource.of(files),
                HistoryCheck.usualMemory(),
                (figure, write) -> FaultWindow.anomalyCounter(faults, write, figure.toString())
                        .ifPresent(name -> measures.count(name, 1)));
        invariants.forEach(checked -> new InvariantMeasures(checked.rule().name(), measures).put(checked));
        return invariants.isEmpty() ? Optional.empty() : Optional.of(measures);
    }
}
