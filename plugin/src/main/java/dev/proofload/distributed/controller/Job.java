package dev.proofload.distributed.controller;

import dev.proofload.distributed.RmiSockets;
import dev.proofload.distributed.Session;
import dev.proofload.results.storage.RunFolder;
import java.io.File;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.jmeter.engine.ConvertListeners;
import org.apache.jmeter.engine.PreCompiler;
import org.apache.jmeter.engine.RemoteJMeterEngine;
import org.apache.jmeter.engine.TreeCloner;
import org.apache.jmeter.engine.TurnElementsOn;
import org.apache.jorphan.collections.HashTree;

/**
 * What every engine of a run is given. Safe for any thread.
 *
 * @param versions what an engine must run
 */
record Job(
        String runId,
        String versions,
        int engines,
        Path planFile,
        String planName,
        HashTree plan,
        FileBundle bundle,
        Map<String, String> properties,
        RunFolder folder) {

    Duration engineTimeout() {
        return RmiSockets.engineTimeout(properties);
    }

    Session.Assignment assignment(int index, long clockOffsetMillis) {
        return new Session.Assignment(
                runId, index, engines, clockOffsetMillis, planFolder(), FileBundle.nameOf(Path.of("")));
    }

    Map<String, String> propertiesFor(Session.Folders folders) {
        Map<String, String> moved = new HashMap<>(properties);
        moved.replaceAll((name, value) -> PlanFiles.relocate(value, bundle, folders.files()));
        return moved;
    }

    /**
     * Sends the plan as JMeter's own client does, which leaves the plan's listeners here. That client is not used, because
     * it logs every property, and can name no plan's folder outside the working folder.
     */
    void configure(RemoteJMeterEngine jmeter, String engine, Session.Folders folders) throws RemoteException {
        jmeter.rconfigure(
                copyOfPlan(),
                engine,
                new File(folders.files(), planFolder()),
                planFile.getFileName().toString());
    }

    private synchronized HashTree copyOfPlan() {
        TreeCloner cloner = new TreeCloner(false);
        plan.traverse(cloner);
        HashTree copy = cloner.getClonedTree();
        copy.traverse(new PreCompiler(true));
        copy.traverse(new TurnElementsOn());
        copy.traverse(new ConvertListeners());
        return copy;
    }

    private String planFolder() {
        return FileBundle.nameOf(planFile.resolveSibling(""));
    }
}
