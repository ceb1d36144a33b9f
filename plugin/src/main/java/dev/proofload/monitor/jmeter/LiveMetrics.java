package dev.proofload.monitor.jmeter;

import dev.proofload.monitor.MonitorFields;
import dev.proofload.monitor.export.MetricsRoute;
import dev.proofload.monitor.export.RunCollector;
import dev.proofload.run.Run;
import dev.proofload.settings.Settings;
import java.time.Duration;
import java.util.stream.Stream;

/** Serves a run's own series and the Prometheus plugin's, and holds the run's end until the last scrape. */
final class LiveMetrics {
    private LiveMetrics() {}

    static void serve(Run run, Settings settings) {
        RunEndpoint endpoint = new RunEndpoint(run, settings);
        Duration longestWait = settings.get(MonitorFields.WAIT);
        run.resource(PluginServer.class, "", PluginServer::moveAside);
        if (!endpoint.isWanted()) {
            return;
        }
        RunCollector ours = RunCollector.of(run);
        PluginSeries theirs = new PluginSeries(run.secrets());
        MetricsRoute metrics = new MetricsRoute(() -> Stream.concat(ours.collect().stream(), theirs.collect().stream())
                .toList());
        endpoint.serveWith(metrics);
        run.recorder().subscribe(interval -> {
            theirs.hold();
            theirs.maskBeforeForgotten();
        });
        run.onEnd(Run.Stage.LAST_SCRAPE, () -> {
            if (metrics.expectsScrape() && !longestWait.isZero()) {
                System.out.println("Waiting up to " + longestWait.toSeconds() + " s for the last scrape...");
                if (!metrics.awaitLastScrape(longestWait)) {
                    System.out.println("None came, so Prometheus lacks the end of the run. See prometheus.wait.");
                }
            }
        });
    }
}
