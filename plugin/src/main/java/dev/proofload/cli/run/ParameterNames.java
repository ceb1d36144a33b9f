package dev.proofload.cli.run;

import dev.proofload.faults.jmeter.FaultsFile;
import dev.proofload.http.SharedFields;
import dev.proofload.jmeter.binding.RunExtension;
import dev.proofload.plan.PlanFile;
import dev.proofload.plan.PropertyReads;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.settings.NearMiss;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names that mean something to one plan. JMeter ignores any other in silence. */
public final class ParameterNames {
    private static final Pattern OUR_LOAD_ELEMENT = Pattern.compile("dev\\.proofload\\.(?!jmeter\\.VerdictListener).*");

    private static final Pattern HTTP_ELEMENT =
            Pattern.compile("dev\\.proofload\\.(http\\..*|.*\\.HttpRequestSampler|.*\\.VaadinSession)");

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
        ofHttpIn(plan).forEach(field -> parameters.add(field.parameter()));
    }

    /** Adds the names that the run's faults file reads. Throws {@link BadInputException} for one that cannot be used. */
    void readFaultsFile(GivenParameters given, Path workingFolder) {
        String file = given.merged(parameters).getOrDefault(FaultsFile.FIELD.parameter(), "");
        if (!file.isBlank()) {
            parameters.addAll(FaultsFile.parametersIn(FaultsFile.read(workingFolder, file)));
        }
    }

    /** The common parameters that a plan takes without naming them. Any plan gets the verdict listener's. */
    public static List<Field<?>> commonTo(PlanFile plan) {
        List<Field<?>> own = hasOurElements(plan)
                ? CommonParameters.ALL
                : List.of(CommonParameters.WARM_UP, CommonParameters.LIMITS, CommonParameters.ENCODING);
        return Stream.concat(own.stream(), RunExtension.allFields().stream()).toList();
    }

    /** Those that reach a plan's HTTP requests and Vaadin steps, whether or not it has Proofload HTTP Defaults. */
    public static List<Field<?>> ofHttpIn(PlanFile plan) {
        return plan.hasElement(HTTP_ELEMENT) ? SharedFields.FORM.fields() : List.of();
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
