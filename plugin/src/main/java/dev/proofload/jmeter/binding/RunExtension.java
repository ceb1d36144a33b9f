package dev.proofload.jmeter.binding;

import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.util.List;
import java.util.ServiceLoader;

/**
 * A feature that takes part in every judged run without an element of its own. Its fields are the verdict listener's.
 * Implementations are listed in {@code META-INF/services}.
 */
public interface RunExtension {
    List<Field<?>> fields();

    /** Called once for a run, on the engine's thread. A {@link BadInputException} stops the run before any load. */
    void prepare(Run run, Settings settings, RunFolder folder);

    /** Called in its place on a controller, before any engine is asked. */
    default void prepareController(Run run, RunningPlan plan) {}

    static List<RunExtension> all() {
        return ServiceLoader.load(RunExtension.class, RunExtension.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    static List<Field<?>> allFields() {
        return all().stream().flatMap(extension -> extension.fields().stream()).toList();
    }
}
