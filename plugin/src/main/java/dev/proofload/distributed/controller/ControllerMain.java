package dev.proofload.distributed.controller;

import dev.proofload.distributed.EngineAddress;
import dev.proofload.distributed.RmiSockets;
import dev.proofload.fork.Headless;
import dev.proofload.fork.JMeterInstall;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RemoteStartGuard;
import dev.proofload.jmeter.binding.RunExtension;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.plan.PlanEdits;
import dev.proofload.results.Finding;
import dev.proofload.results.storage.FolderCheck;
import dev.proofload.results.storage.RunFolder;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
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
import org.apache.commons.lang3.function.Failable;
import org.apache.jmeter.engine.PreCompiler;
import org.apache.jmeter.engine.TreeCloner;
import org.apache.jmeter.engine.TurnElementsOn;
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
        HashTree evaluated = evaluateVariables(plan);

        Map<String, String> properties = new HashMap<>(given);
        properties.keySet().removeIf(ABOUT_THIS_MACHINE.asMatchPredicate());
        FileBundle bundle = new FileBundle();
        for (String extra : StringUtils.split(given.getOrDefault(SHIP, ""), ',')) {
            bundle.addAll(Path.of(extra).toAbsolutePath().normalize());
        }
        PlanFiles files =
                new PlanFiles(bundle, planFile.resolveSibling(""), Path.of("").toAbsolutePath());
        files.collect(properties);
        files.collect(plan);

        Run run = CurrentRun.startController();
        try {
            RunExtension.all().forEach(extension -> extension.prepareController(run, RunningPlan.of(evaluated)));
        } catch (BadInputException e) {
            run.refuse(e);
            run.end();
            return;
        }
        if (engines.size() > 1) {
            unsplit.forEach(element -> warnOfWholeLoad(run, element));
        }
        RunFolder folder = RunOutput.of(run).folder();
        String versions = new JMeterInstall(Path.of(JMeterUtils.getJMeterHome())).versions();
        Job job = new Job(
                run.id(), versions, engines.size(), planFile, run.info().plan(), plan, bundle, properties, folder);
        run.onEnd(Run.Stage.FINAL_CHECKS, () -> checkFiles(run, folder));
        new Controller(run, job, engines).lead();
    }

    private static void checkFiles(Run run, RunFolder folder) {
        for (FolderCheck check : FolderCheck.all()) {
            Failable.call(() -> check.check(folder, run.recorder().faults().windows()))
                    .ifPresent(run.meters()::add);
        }
    }

    /** Leaves the plan's variables in this thread's context, and the plan as it is. Returns a copy whose fields can be read. */
    private static HashTree evaluateVariables(HashTree plan) {
        TreeCloner cloner = new TreeCloner(false);
        plan.traverse(cloner);
        cloner.getClonedTree().traverse(new PreCompiler());
        cloner.getClonedTree().traverse(new TurnElementsOn());
        return cloner.getClonedTree();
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
