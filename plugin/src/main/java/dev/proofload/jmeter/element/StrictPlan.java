package dev.proofload.jmeter.element;

import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import dev.proofload.verdict.SampleMetrics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.apache.jmeter.threads.SetupThreadGroup;

/** What a plan asks of its run by its variables. Every YAML plan does, and so does the {@code .jmx} that was made from one. */
public final class StrictPlan {
    /** The plan's variable that lists the parameters which have no default. */
    public static final String REQUIRED = "proofload.required";

    /** What the set-up steps kept. */
    private record Kept(Map<String, String> values) {}

    private StrictPlan() {}

    public static List<String> namesIn(String required) {
        return List.of(StringUtils.split(required, ','));
    }

    private static BadInputException notGiven(String parameter) {
        return new BadInputException(
                "The parameter " + parameter + " has no default, and was not given. Give it with -J" + parameter
                        + "=VALUE, in a -q file, or in the environment.");
    }

    /** Call on the engine's thread, once the run has its other limits. */
    public static void prepare(Run run) {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        for (String name : namesIn(Objects.toString(variables.get(REQUIRED), ""))) {
            if (StringUtils.isEmpty(variables.get(name))) {
                throw notGiven(name);
            }
        }
        List<Limit> limits = Limits.parse(String.join(";", run.info().limits()));
        boolean allowsErrors = limits.stream().anyMatch(Limit::isOnErrors);
        // With no limit on errors, none is allowed, wrong or not.
        if (isStrict(variables)
                && allowsErrors
                && limits.stream().noneMatch(limit -> limit.metric().name().equals(SampleMetrics.WRONG))) {
            Limits.parse(SampleMetrics.WRONG + " == 0").forEach(run::addLimit);
        }
    }

    /** Gives a starting user the values that the set-up steps kept. Run what it returns when the user ends. */
    public static Runnable userStarts(Run run) {
        JMeterContext context = JMeterContextService.getContext();
        JMeterVariables variables = context.getVariables();
        if (!isStrict(variables)) {
            return () -> {};
        }
        Map<String, String> kept = kept(run);
        variables.putAll(kept);
        if (!(context.getThreadGroup() instanceof SetupThreadGroup)) {
            return () -> {};
        }
        return () -> variables.entrySet().forEach(variable -> {
            if (variable.getValue() instanceof String value
                    && !variable.getKey().matches("__.*|JMeterThread[.].*")) {
                kept.put(variable.getKey(), value);
            }
        });
    }

    /** Gives them to the engine's own thread, once the set-up is over. */
    public static void takeKept(Run run) {
        JMeterContextService.getContext().getVariables().putAll(kept(run));
    }

    private static Map<String, String> kept(Run run) {
        return run.resource(Kept.class, "", () -> new Kept(new ConcurrentHashMap<>()))
                .values();
    }

    public static boolean isStrict(JMeterVariables variables) {
        return "true".equals(variables.getObject(UndefinedVariables.STRICT));
    }
}
