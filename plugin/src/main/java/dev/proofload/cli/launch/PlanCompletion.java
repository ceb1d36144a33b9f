package dev.proofload.cli.launch;

import com.google.common.collect.Maps;
import dev.proofload.jmeter.VerdictListener;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.binding.RunOutput;
import dev.proofload.jmeter.internals.RunningPlan;
import dev.proofload.plan.PlanEdits;
import dev.proofload.plan.PlanFile;
import dev.proofload.plan.PlanLoader;
import dev.proofload.settings.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.jmeter.testelement.TestStateListener;
import org.apache.jmeter.util.JMeterUtils;
import org.apache.jorphan.collections.HashTree;

/**
 * Does to the engine's copy of a plan what {@code proofload run} does as it loads one. The engine calls it after the
 * plan's own elements, and looks for listeners to give to the users only then. For the engine's thread.
 */
final class PlanCompletion implements TestStateListener {
    private final Optional<BadInputException> badParameter;
    private Optional<VerdictListener> added = Optional.empty();

    PlanCompletion(Optional<BadInputException> badParameter) {
        this.badParameter = badParameter;
    }

    @Override
    public void testStarted() {
        if (badParameter.isEmpty() && !isWanted()) {
            return;
        }
        HashTree tree = RunningPlan.current().tree();
        if (!tree.isEmpty()) {
            added = PlanEdits.ensureVerdictListener(tree);
        } else if (!RunOutput.isOpen()) {
            // An element that refused its settings has stopped the engine, and its reason still needs a summary.
            added = Optional.of(PlanEdits.newVerdictListener());
        }
        added.ifPresent(listener -> {
            listener.setRunningVersion(true);
            listener.testStarted();
        });
        badParameter.ifPresent(CurrentRun.current()::refuse);
        try {
            PlanLoader.requireIncludedPlans(tree);
            if (!tree.isEmpty() && CurrentRun.current().isSmoke()) {
                Launch.planFile()
                        .ifPresent(file -> PlanEdits.shrinkForSmoke(
                                tree, new PlanFile(file), Maps.fromProperties(JMeterUtils.getJMeterProperties())));
            }
        } catch (BadInputException e) {
            CurrentRun.current().refuse(e);
        }
    }

    @Override
    public void testEnded() {
        added.ifPresent(VerdictListener::testEnded);
    }

    /** A remote engine sees only its part of a run, so a verdict is its controller's to add. */
    @Override
    public void testStarted(String host) {}

    @Override
    public void testEnded(String host) {}

    /** A plan that asks for no verdict must still run in a folder where none can be written. */
    private static boolean isWanted() {
        if (!JMeterUtils.getPropDefault("proofload.addVerdict", true)) {
            return false;
        }
        Path workingFolder = Path.of("").toAbsolutePath();
        boolean asked = ObjectUtils.anyNotNull(
                JMeterUtils.getProperty("proofload.out"),
                JMeterUtils.getProperty("proofload.results"),
                JMeterUtils.getProperty("proofload.exit"));
        if (!asked && !Files.isWritable(workingFolder)) {
            System.out.println("Note: Proofload adds no verdict, because it cannot write to " + workingFolder
                    + ". Name another folder with -Jproofload.results=DIR.");
            return false;
        }
        return true;
    }
}
