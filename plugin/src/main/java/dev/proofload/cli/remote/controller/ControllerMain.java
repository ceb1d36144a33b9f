package dev.proofload.cli.remote.controller;

import dev.proofload.cli.engine.Headless;
import dev.proofload.cli.engine.JMeterInstall;
import dev.proofload.cli.remote.EngineAddress;
import dev.proofload.cli.remote.RmiSockets;
import dev.proofload.jmeter.RemoteStartGuard;
import dev.proofload.jmeter.RunBinding;
import dev.proofload.jmeter.plan.PlanEdits;
import dev.proofload.results.Finding;
import dev.proofload.run.Run;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.engine.PreCompiler;
import org.apache.jmeter.engine.TreeCloner;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;

/** The forked JVM of a run on engines: {@code PLAN LOG}, with the properties on standard input. It makes no load. */
public final class ControllerMain {
    /** The property that lists further files and folders for the engines. */
    public static final String SHIP = "proofload.ship";

    private static final Pattern ABOUT_THIS_MACHINE =
            Pattern.compile("(server|client)\\.rmi\\..*|search_paths|proofload\\.(out|ship)");

    private ControllerMain() {}

    public static void main(String[] arguments) {
        Headless.run(Path.of(arguments[1]), given -> control(Path.of(arguments[0]), given));
    }

    private static void control(Path planFile, Map<String, String> given) throws IOException, InterruptedException {
        List<EngineAddress> engines = EngineAddress.parseAll(given.getOrDefault(RemoteStartGuard.ENGINES, ""));
        RmiSockets.install(addressTowards(engines), given);
        HashTree plan = Headless.load(planFile, given);
        List<String> unsplit = PlanEdits.shareAmongEngines(plan);
        evaluateVariables(plan);

        Map<String, String> properties = new HashMap<>(given);
        properties.keySet().removeIf(ABOUT_THIS_MACHINE.asMatchPredicate());
        Shipment shipment = new Shipment();
        for (String extra : StringUtils.split(given.getOrDefault(SHIP, ""), ',')) {
            shipment.addAll(Path.of(extra).toAbsolutePath().normalize(), "");
        }
        PlanFiles files =
                new PlanFiles(shipment, planFile.resolveSibling(""), Path.of("").toAbsolutePath());
        files.collect(properties);
        files.collect(plan);

        Run run = RunBinding.startController();
        if (engines.size() > 1) {
            unsplit.forEach(element -> warnOfWholeLoad(run, element));
        }
        String versions = new JMeterInstall(Path.of(JMeterUtils.getJMeterHome())).versions();
        Job job =
                new Job(run.id(), versions, engines.size(), planFile, run.info().plan(), plan, shipment, properties);
        new Controller(run, job, engines).lead();
    }

    /** Leaves the plan's variables in this thread's context, and the plan as it is. */
    private static void evaluateVariables(HashTree plan) {
        TreeCloner cloner = new TreeCloner(false);
        plan.traverse(cloner);
        cloner.getClonedTree().traverse(new PreCompiler());
    }

    /** Where the engines can reach the plan's listeners. Connecting a datagram socket sends nothing. */
    private static InetAddress addressTowards(List<EngineAddress> engines) {
        EngineAddress farthest = engines.stream()
                .filter(engine -> !engine.host().isLoopbackAddress())
                .findFirst()
                .orElse(engines.get(0));
        try (DatagramSocket socket = new DatagramSocket(null)) {
            socket.connect(new InetSocketAddress(farthest.host(), farthest.port()));
            return socket.getLocalAddress();
        } catch (SocketException noRoute) {
            // The run will name that engine as unreachable.
            return InetAddress.getLoopbackAddress();
        }
    }

    private static void warnOfWholeLoad(Run run, String element) {
        String message = "\"" + element + "\" is not split: every engine applies it in full, as in JMeter. Give it"
                + " one engine's part, or use a Proofload Thread Group.";
        System.out.println("Warning: " + message);
        run.report(Finding.note("load-not-split", message));
    }
}
