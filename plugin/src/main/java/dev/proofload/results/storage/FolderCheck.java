package dev.proofload.results.storage;

import dev.proofload.results.intervals.FaultWindow;
import dev.proofload.results.measures.MeasureName;
import dev.proofload.results.measures.Measures;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A feature's check of files in a run's folder, which needs neither the plan nor the target. A controller makes it once it
 * has its engines' files, and {@code report} makes it again. Implementations are listed in {@code META-INF/services}.
 */
public interface FolderCheck {
    /** Whether what it returns takes the place of this measure of a stored run. */
    boolean owns(MeasureName measure);

    /** Empty when the folder has no file of this feature. It counts its anomalies for the faults too. */
    Optional<Measures> check(RunFolder folder, List<FaultWindow> faults) throws IOException;

    static List<FolderCheck> all() {
        return ServiceLoader.load(FolderCheck.class, FolderCheck.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }
}
