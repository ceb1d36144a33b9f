package dev.proofload.monitor.jmeter;

import dev.proofload.jmeter.binding.RunExtension;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.monitor.log.LogWatch;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.util.List;

/** Lets any judged run read the target's log. */
public final class ServerLogs implements RunExtension {
    @Override
    public List<Field<?>> fields() {
        return List.of(LogWatch.SERVER_LOG);
    }

    @Override
    public void prepare(Run run, Settings settings, RunFolder folder) {
        String log = settings.get(LogWatch.SERVER_LOG).strip();
        // Engines share one target, whose exceptions each would otherwise count again.
        if (!log.isEmpty() && run.engineIndex() == 0) {
            LogWatch.start(run, log, FieldValues.encoding());
        }
    }
}
