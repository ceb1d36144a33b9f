package dev.proofload.monitor.jmeter;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.monitor.MonitorFields;
import dev.proofload.monitor.export.RunServer;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.LoggerFactory;

/** Opens a run's one address, for its metrics and its live page. An engine has no page, and a controller no metrics. */
final class RunEndpoint {
    private final Run run;
    private final Optional<Integer> namedPort;
    private final InetSocketAddress address;

    RunEndpoint(Run run, Settings settings) {
        this.run = run;
        namedPort = settings.get(MonitorFields.PORT);
        address = new InetSocketAddress(settings.get(MonitorFields.IP), namedPort.orElse(MonitorFields.USUAL_PORT));
    }

    boolean isWanted() {
        return address.getPort() != 0;
    }

    void serveWith(HttpHandler metrics) {
        PageRoutes page = new PageRoutes(run.soFar(), address.getAddress());
        Map<String, HttpHandler> routes = new HashMap<>(Map.of("/", metrics, "/metrics", metrics));
        if (hasPage()) {
            routes.putAll(page.routes());
            // Scrapers may be pointed at the root too.
            routes.put(
                    "/", exchange -> (wantsHtml(exchange) ? (HttpHandler) page::servePage : metrics).handle(exchange));
        }
        try {
            RunServer server = open(address, routes, page);
            System.out.println("Metrics: http://" + place(address.getAddress(), server.port()) + "/metrics");
            announcePage(address.getAddress(), server);
        } catch (IOException e) {
            String why = "Cannot serve metrics on " + place(address.getAddress(), address.getPort()) + " ("
                    + e.getMessage() + ").";
            if (namedPort.isPresent() || !canListenOn(address.getAddress())) {
                throw new BadInputException(why + " Choose another prometheus.port or prometheus.ip.", e);
            }
            run.report(Finding.note(
                    "metrics-not-served", why + " Another run may have the port; give this one a prometheus.port."));
            servePageAlone();
        }
    }

    /** Where the port is taken, or the address is an engine's, any other will do, since the console tells it. */
    void servePageAlone() {
        if (!isWanted() || !hasPage()) {
            return;
        }
        for (InetSocketAddress where : List.of(
                address,
                new InetSocketAddress(address.getAddress(), 0),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            PageRoutes page = new PageRoutes(run.soFar(), where.getAddress());
            try {
                announcePage(where.getAddress(), open(where, page.routes(), page));
                return;
            } catch (IOException e) {
                LoggerFactory.getLogger(RunEndpoint.class).info("No live page on {}: {}", where, e.toString());
            }
        }
    }

    private boolean hasPage() {
        return run.engineGroup().isEmpty();
    }

    private RunServer open(InetSocketAddress where, Map<String, HttpHandler> routes, PageRoutes page)
            throws IOException {
        RunServer server = new RunServer(where, routes);
        run.soFar().holdEndFor(page::letViewersSeeVerdict);
        run.onEnd(Run.Stage.CLOSE, server::close);
        return server;
    }

    private void announcePage(InetAddress listening, RunServer server) {
        if (hasPage()) {
            InetAddress reachable = listening.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : listening;
            RunOutput.of(run)
                    .announceLivePage(URI.create("http://" + place(reachable, server.port()) + PageRoutes.PAGE));
        }
    }

    private static boolean wantsHtml(HttpExchange exchange) {
        exchange.getResponseHeaders().set("Vary", "Accept");
        return StringUtils.contains(exchange.getRequestHeaders().getFirst("Accept"), "text/html");
    }

    private static String place(InetAddress host, int port) {
        return InetAddresses.toUriString(host) + ":" + port;
    }

    private static boolean canListenOn(InetAddress address) {
        try (ServerSocket trial = new ServerSocket(0, 1, address)) {
            return trial.isBound();
        } catch (IOException notOfThisMachine) {
            return false;
        }
    }
}
