package dev.proofload.cli.run;

import dev.proofload.plan.PlanFile;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.verdict.Limits;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks the values given for one plan before anything starts. Our elements check their own settings when the run
 * starts; JMeter's read a malformed number as 0 and find a missing file only under load.
 */
final class ParameterValues {
    private static final Pattern PATH_NAME = Pattern.compile(
            "(|.*[a-z0-9])(File|Folder|Dir|Store|Proto|ImportPath)|(.*[._-])?(file|folder|dir)|participants|clientCert|clientKey");
    private static final Pattern PATH_LIST_NAME = Pattern.compile(".*(Proto|ImportPath)");
    private static final Pattern SET_UP_GROUP = Pattern.compile("SetupThreadGroup");
    private static final Function<String, Integer> COUNT = Parsers.integer(0, Integer.MAX_VALUE);
    private static final Map<String, Function<String, ?>> STOCK_NUMBERS = Map.of(
            "ThreadGroup.num_threads", COUNT,
            "ThreadGroup.ramp_time", COUNT,
            "ThreadGroup.duration", COUNT,
            "ThreadGroup.delay", COUNT,
            "LoopController.loops", Parsers.integer(-1, Integer.MAX_VALUE),
            "HTTPSampler.port", Parsers.integer(1, 65_535),
            "HTTPSampler.connect_timeout", COUNT,
            "HTTPSampler.response_timeout", COUNT);

    private final PlanFile plan;
    private final boolean shipped;
    private final Path workingFolder;
    private final boolean mayWriteItsData;
    private final List<PlanFile.Value> planValues;
    private final Map<String, Function<String, ?>> parsers = new HashMap<>();
    private final Set<String> dataFiles = new HashSet<>();

    ParameterValues(PlanFile plan, boolean shipped, Path workingFolder) {
        this.plan = plan;
        this.shipped = shipped;
        this.workingFolder = workingFolder.toAbsolutePath();
        mayWriteItsData = plan.hasElement(SET_UP_GROUP);
        planValues = plan.values();
        for (PlanFile.Value value : planValues) {
            plan.parameterBehind(value.text()).ifPresent(parameter -> {
                if (isDataFile(value)) {
                    dataFiles.add(parameter);
                } else if (STOCK_NUMBERS.containsKey(value.property())) {
                    parsers.put(parameter, STOCK_NUMBERS.get(value.property()));
                }
            });
        }
        for (Field<?> field : ParameterNames.commonTo(plan)) {
            parsers.putIfAbsent(field.parameter(), field.parser());
        }
        parsers.put(CommonParameters.LIMITS.parameter(), Limits::parse);
    }

    /** The value to run with. A path becomes absolute, since JMeter would look for it beside the plan. */
    String checked(String name, String value) {
        Function<String, ?> parser = parsers.get(name);
        if (parser != null) {
            Object unused = parser.apply(value);
            return value.strip();
        }
        if (PATH_LIST_NAME.matcher(name).matches() && value.contains(",") && ParameterNames.hasOurElements(plan)) {
            return Stream.of(value.split(","))
                    .map(path -> checked(name, path.strip()))
                    .collect(Collectors.joining(","));
        }
        boolean namedAsPath = PATH_NAME.matcher(name).matches();
        File file = resolve(workingFolder, value);
        if (dataFiles.contains(name) || (shipped && namedAsPath)) {
            if (!file.exists() && (shipped || !mayWriteItsData)) {
                throw new BadInputException("there is no file " + file + ".");
            }
            return file.getPath();
        }
        return namedAsPath && file.exists() && !endsAPath(name) ? file.getPath() : value;
    }

    /** Refuses a plan whose CSV Data Set names a file that is not there. */
    void checkDataFiles(Map<String, String> given) {
        Map<String, String> defaults = new HashMap<>();
        plan.parameters().forEach(parameter -> defaults.put(parameter.name(), parameter.defaultValue()));
        for (PlanFile.Value value : planValues) {
            if (isDataFile(value) && !mayWriteItsData) {
                String name = plan.parameterBehind(value.text())
                        .map(parameter -> given.getOrDefault(parameter, defaults.getOrDefault(parameter, "")))
                        .orElse(value.text())
                        .strip();
                File file = resolve(plan.folder(), name);
                if (!Expressions.occurIn(name) && !file.exists()) {
                    throw new BadInputException(
                            "CSV Data Set \"" + value.elementName() + "\": there is no file " + file + ".");
                }
            }
        }
    }

    /** Whether the plan puts a folder of its own before the parameter. */
    private boolean endsAPath(String name) {
        Pattern afterFolder = Pattern.compile("[/\\\\}]" + Expressions.readOf(name));
        return planValues.stream()
                .anyMatch(value -> afterFolder.matcher(value.text()).find());
    }

    /** Not a Path, which refuses some of the texts that a parameter may hold. */
    private static File resolve(Path folder, String name) {
        return new File(name).isAbsolute() ? new File(name) : new File(folder.toFile(), name);
    }

    private static boolean isDataFile(PlanFile.Value value) {
        return value.elementClass().equals("CSVDataSet") && value.property().equals("filename");
    }
}
