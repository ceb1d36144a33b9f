package dev.proofload.monitor.jmeter;

import dev.proofload.monitor.MonitorFields;
import dev.proofload.monitor.export.Endpoint;
import dev.proofload.monitor.export.RunCollector;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Opens a run's one endpoint, for its own series and the Prometheus plugin's, and keeps it until the last scrape. */
final class LiveMetrics {
    private LiveMetrics() {}

    static void serve(Run run, Settings settings) {
        Optional<Integer> named = settings.get(MonitorFields.PORT);
        InetSocketAddress address =
                new InetSocketAddress(settings.get(MonitorFields.IP), named.orElse(MonitorFields.USUAL_PORT));
        Duration patience = settings.get(MonitorFields.WAIT);
        run.resource(PluginServer.class, "", PluginServer::moveAside);
        if (address.getPort() == 0) {
            return;
        }
        String host = address.getAddress().getHostAddress();
        String place = (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
        try {
            open(run, address, patience);
            System.out.println("Metrics: http://" + place + "/metrics");
        } catch (IOException e) {
            String why = "Cannot serve metrics on " + place + " (" + e.getMessage() + ").";
            if (named.isPresent() || !canListenOn(address.getAddress())) {
                throw new BadInputException(why + " Choose another prometheus.port or prometheus.ip.", e);
            }
            run.report(Finding.note(
                    "metrics-not-served", why + " Another run may have the port; give this one a prometheus.port."));
        }
    }

    private static boolean canListenOn(InetAddress address) {
        try (ServerSocket trial = new ServerSocket(0, 1, address)) {
            return trial.isBound();
        } catch (IOException notOfThisMachine) {
            return false;
        }
    }

    private static void open(Run run, InetSocketAddress address, Duration patience) throws IOException {
        RunCollector ours = RunCollector.of(run);
        PluginSeries theirs = new PluginSeries(run.secrets());
        Endpoint endpoint = new Endpoint(
                address,
                () -> Stream.concat(ours.collect().stream(), theirs.collect().stream())
                        .toList());
        run.recorder().subscribe(interval -> {
            theirs.hold();
            theirs.maskBeforeForgotten();
        });
        run.onEnd(Run.Stage.LAST_SCRAPE, () -> {
            if (endpoint.expectsScrape() && !patience.isZero()) {
                System.out.println("Waiting up to " + patience.toSeconds() + " s for the last scrape...");
                if (!endpoint.awaitLastScrape(patience)) {
                    System.out.println("None came, so Prometheus lacks the end of the run. See prometheus.wait.");
                }
            }
        });
        run.onEnd(Run.Stage.CLOSE, endpoint::close);
    }
}
