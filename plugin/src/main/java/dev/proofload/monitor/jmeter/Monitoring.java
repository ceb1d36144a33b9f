package dev.proofload.monitor.jmeter;

import dev.proofload.jmeter.VerdictListener;
import dev.proofload.jmeter.binding.RunExtension;
import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.monitor.MonitorFields;
import dev.proofload.monitor.ResourceWatch;
import dev.proofload.monitor.fetch.Fetcher;
import dev.proofload.monitor.profile.ProfileSource;
import dev.proofload.monitor.profile.Profiles;
import dev.proofload.net.tls.TlsSettings;
import dev.proofload.results.Finding;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Settings;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.ClassUtils;

/** Gives every judged run its metrics endpoint and live page, and reads the target's resources and profiles. */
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
            new RunEndpoint(run, settings).servePageAlone();
        }
        // Engines share one target, which each would otherwise count again.
        if (run.engineIndex() == 0) {
            watchTarget(run, settings, folder);
        }
    }

    /** Only once there is load, since an engine on this machine has the first claim to the port. */
    @Override
    public void prepareController(Run run, RunningPlan plan) {
        try {
            RunEndpoint endpoint = new RunEndpoint(
                    run, FieldValues.of(plan.all(VerdictListener.class).get(0)));
            AtomicBoolean served = new AtomicBoolean();
            run.recorder().subscribe(interval -> {
                if (!interval.active().isEmpty() && served.compareAndSet(false, true)) {
                    endpoint.servePageAlone();
                }
            });
        } catch (BadInputException e) {
            // The engines judge these settings, and may know an address that this machine does not.
            System.out.println("Note: there is no live page. " + e.getMessage());
        }
    }

    private static void watchTarget(Run run, Settings settings, RunFolder folder) {
        List<ProfileSource> profiles = settings.get(MonitorFields.PROFILES);
        List<URI> urls = new ArrayList<>(settings.get(MonitorFields.TARGETS));
        for (ProfileSource source : profiles) {
            if (source instanceof ProfileSource.Pprof pprof) {
                urls.add(pprof.base());
            }
        }
        // The parameters of TLS are shared with the plan's elements, and mean nothing here without HTTPS.
        boolean https = urls.stream().anyMatch(url -> url.getScheme().equalsIgnoreCase("https"));
        TlsSettings tls = https ? TlsSettings.read(settings, FieldValues::path) : TlsSettings.DEFAULT;
        Fetcher fetcher = new Fetcher(settings.get(MonitorFields.AUTHORIZATION), tls);
        run.onEnd(Run.Stage.CLOSE, fetcher::close);
        ResourceWatch.start(run, settings, fetcher);
        Profiles.start(run, profiles, fetcher, folder.path());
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
