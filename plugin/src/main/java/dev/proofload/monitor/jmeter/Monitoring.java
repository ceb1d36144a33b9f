package dev.proofload.monitor.jmeter;

import dev.proofload.jmeter.RunExtension;
import dev.proofload.monitor.MonitorFields;
import dev.proofload.monitor.profile.Profiles;
import dev.proofload.monitor.resources.ResourceWatch;
import dev.proofload.results.Finding;
import dev.proofload.results.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;

/** Gives every judged run its metrics endpoint, and reads the target's resources and profiles. */
public final class Monitoring implements RunExtension {
    @Override
    public List<Field<?>> fields() {
        return MonitorFields.ALL;
    }

    @Override
    public void prepare(Run run, Settings settings, RunFolder folder) {
        run.secrets().add(settings.get(MonitorFields.AUTHORIZATION));
        if (hasPrometheusPlugin()) {
            LiveMetrics.serve(run, settings);
        } else {
            explainMissingPlugin(run, settings.get(MonitorFields.PORT));
        }
        // Engines share one target, which each would otherwise count again.
        if (run.engineIndex() == 0) {
            ResourceWatch.start(run, settings);
            Profiles.start(run, settings, folder.path());
        }
    }

    private static boolean hasPrometheusPlugin() {
        try {
            ClassUtils.getClass(
                    Monitoring.class.getClassLoader(), "com.github.johrstrom.listener.PrometheusServer", false);
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static void explainMissingPlugin(Run run, Optional<Integer> port) {
        String why =
                "Live metrics need jmeter-prometheus-plugin, which this JMeter lacks. \"proofload install\" adds it.";
        if (port.isEmpty()) {
            run.report(Finding.note("metrics-not-served", why));
        } else if (port.get() != 0) {
            throw new BadInputException("Parameter prometheus.port: " + why);
        }
    }
}
