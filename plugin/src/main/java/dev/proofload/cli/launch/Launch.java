package dev.proofload.cli.launch;

import dev.proofload.cli.run.GivenParameters;
import dev.proofload.cli.run.LaunchParameters;
import dev.proofload.http.jmeter.GeneralProxy;
import dev.proofload.plan.PlanFile;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.EnvironmentNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.jmeter.JMeter;
import org.apache.jmeter.engine.StandardJMeterEngine;
import org.apache.jmeter.gui.action.ActionNames;
import org.apache.jmeter.gui.action.ActionRouter;
import org.apache.jmeter.gui.action.Start;
import org.apache.jmeter.services.FileServer;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.util.JMeterUtils;

/** What every run gets, whether a command, the GUI, {@code jmeter -n} or Maven starts it. Thread-safe. */
public final class Launch {
    private static final String CONNECTION_LIFETIME = "httpclient4.time_to_live";
    private static final Set<String> STOPS = Set.of(ActionNames.ACTION_STOP, ActionNames.ACTION_SHUTDOWN);

    /** What the last run was given here. The GUI's next run may be of another plan. */
    private static final Map<String, String> APPLIED = new HashMap<>();

    private static boolean installed;

    private Launch() {}

    static synchronized void install() {
        if (installed) {
            return;
        }
        installed = true;
        if (JMeterUtils.getProperty(CONNECTION_LIFETIME) == null) {
            // JMeter would replace each HTTP connection after a minute. It reads this once, at its first request.
            JMeterUtils.setProperty(CONNECTION_LIFETIME, "-1");
        }
        if (!JMeter.isNonGUI()) {
            ActionRouter.getInstance().addPreActionListener(Start.class, action -> {
                if (!STOPS.contains(action.getActionCommand())) {
                    beforeRun(System.getenv());
                }
            });
        }
        if (JMeter.isNonGUI() || JMeterContextService.getTestStartTime() != 0) {
            beforeRun(System.getenv());
        }
    }

    /** Sets the parameters of the run that is about to start, and has its plan completed when it does. */
    static synchronized void beforeRun(Map<String, String> environment) {
        Properties properties = JMeterUtils.getJMeterProperties();
        APPLIED.forEach(properties::remove);
        APPLIED.clear();
        Optional<BadInputException> problem = Optional.empty();
        try {
            Optional<MavenFiles> maven = MavenFiles.named(JMeterUtils.getProperty(MavenFiles.PROPERTY));
            if (maven.isPresent() && planFile().isPresent()) {
                maven.get().apply(new PlanFile(planFile().get()), environment, Launch::set);
            } else if (JMeterUtils.getPropDefault(EnvironmentNames.IS_READ, true)) {
                applyEnvironment(environment);
            }
            GeneralProxy.tellJMeter();
        } catch (BadInputException e) {
            problem = Optional.of(e);
        }
        StandardJMeterEngine.register(new PlanCompletion(problem));
    }

    /** The running plan's file; one in the GUI may not have been saved yet. */
    static Optional<Path> planFile() {
        FileServer files = FileServer.getFileServer();
        return Optional.ofNullable(files.getScriptName())
                .map(name -> Path.of(files.getBaseDir(), name))
                .filter(Files::isRegularFile);
    }

    private static void applyEnvironment(Map<String, String> environment) {
        GivenParameters given = GivenParameters.of(Map.of(), List.of(), environment);
        Map<String, String> values = given.merged(List.of());
        if (!values.isEmpty() && planFile().isPresent()) {
            values = new LaunchParameters(new PlanFile(planFile().get()), Path.of(""))
                    .checked(given, Launch::isUnset, System.out);
        }
        values.forEach((name, value) -> {
            if (isUnset(name)) {
                set(name, value);
            }
        });
    }

    private static boolean isUnset(String name) {
        return JMeterUtils.getProperty(name) == null;
    }

    /** As in JMeter, a parameter given with no value is unset. */
    private static void set(String name, String value) {
        if (value.isEmpty()) {
            JMeterUtils.getJMeterProperties().remove(name);
        } else {
            JMeterUtils.setProperty(name, value);
            APPLIED.put(name, value);
        }
    }
}
