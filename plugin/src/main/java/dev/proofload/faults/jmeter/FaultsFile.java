package dev.proofload.faults.jmeter;

import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.plan.yaml.YamlPlanReader;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.ExistingPath;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A YAML file that holds only {@code faults}, for any plan. */
public final class FaultsFile {
    public static final Field<String> FIELD = Field.text(
                    "faultsFile",
                    "Faults file",
                    "A YAML file with more faults for this run, relative to the working folder.",
                    "")
            .following("faultsFile")
            .under("Faults");

    private FaultsFile() {}

    /** Its enabled faults. Throws {@link BadInputException} with the file, the line and the column. */
    public static List<PlanElement> read(Path folder, String name) {
        Path file = ExistingPath.find(folder, name)
                .filter(Files::isRegularFile)
                .orElseThrow(() -> new BadInputException(
                        "There is no faults file " + name + " in " + folder.toAbsolutePath() + "."));
        return YamlPlanReader.readAlone(file, FaultCatalog.KEY).stream()
                .filter(PlanElement::isEnabled)
                .toList();
    }

    /** The variables and parameters that its faults name. */
    public static Set<String> parametersIn(List<PlanElement> faults) {
        return faults.stream()
                .flatMap(fault -> fault.properties().values().stream().map(XmlNode::text))
                .flatMap(text -> Stream.concat(
                        Expressions.variablesIn(text).stream(),
                        Expressions.PARAMETER.matcher(text).results().map(Expressions::parameterName)))
                .collect(Collectors.toSet());
    }
}
