package dev.proofload.cli.run;

import dev.proofload.jmeter.RunExtension;
import dev.proofload.jmeter.plan.PlanFile;
import dev.proofload.jmeter.plan.PropertyReads;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.NearMiss;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that mean something to one plan. JMeter ignores any other in silence. */
public final class ParameterNames {
    private static final Pattern OUR_LOAD_ELEMENT = Pattern.compile("dev\\.proofload\\.(?!jmeter\\.VerdictListener).*");

    private final PlanFile plan;
    private final PropertyReads reads;
    private final Set<String> parameters = new TreeSet<>();
    private final Set<String> jmeterNames;

    ParameterNames(PlanFile plan, Set<String> demoSettings, Set<String> jmeterNames) {
        this.plan = plan;
        this.jmeterNames = jmeterNames;
        reads = new PropertyReads(plan);
        parameters.addAll(reads.names());
        parameters.addAll(demoSettings);
        commonTo(plan).forEach(field -> parameters.add(field.parameter()));
    }

    /** The common parameters that a plan takes without naming them. Any plan gets the verdict listener's. */
    public static List<Field<?>> commonTo(PlanFile plan) {
        List<Field<?>> own = hasOurElements(plan)
                ? CommonParameters.ALL
                : List.of(CommonParameters.WARM_UP, CommonParameters.LIMITS, CommonParameters.ENCODING);
        return Stream.concat(own.stream(), RunExtension.allFields().stream()).toList();
    }

    /** These can follow a parameter that the plan's text does not show. */
    static boolean hasOurElements(PlanFile plan) {
        return plan.hasElement(OUR_LOAD_ELEMENT);
    }

    Set<String> parameters() {
        return parameters;
    }

    boolean planReads(String name) {
        return reads.mayRead(name);
    }

    boolean isRead(String name) {
        // In any plan, the timeout ends a request that would keep the run from ending.
        return parameters.contains(name)
                || reads.mayRead(name)
                || jmeterNames.contains(name)
                || name.equals(CommonParameters.TIMEOUT.parameter());
    }

    /** The complaint about a name that nothing reads, and that is nearly one of the plan's. */
    Optional<String> nearMiss(String name) {
        return (isRead(name) ? Optional.<String>empty() : NearMiss.nearest(name, parameters))
                .map(meant -> "the plan " + plan.name() + " has no such parameter. Did you mean \"" + meant + "\"?");
    }

    void refuseNearMiss(String name) {
        nearMiss(name).ifPresent(complaint -> {
            throw new BadInputException(complaint);
        });
    }
}
