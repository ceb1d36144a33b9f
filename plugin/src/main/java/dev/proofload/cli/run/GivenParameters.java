package dev.proofload.cli.run;

import static dev.proofload.settings.EnvironmentNames.PREFIX;
import static dev.proofload.settings.EnvironmentNames.variableFor;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.PropertiesFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.text.CaseUtils;

/** What the user gave for a plan's parameters. -J wins over the files, a later file over an earlier, and all over the environment. */
public record GivenParameters(
        Map<String, String> commandLine, Map<Path, Map<String, String>> files, Map<String, String> environment) {

    /** The launcher's own variable. */
    private static final String PLANS_FOLDER = PREFIX + "PLANS_FOLDER";

    /** Reads the files now, and once, since one may be a pipe. */
    public static GivenParameters of(
            Map<String, String> commandLine, List<Path> files, Map<String, String> environment) {
        Map<Path, Map<String, String>> contents = new LinkedHashMap<>();
        String parameter = CommonParameters.ENCODING.parameter();
        Encoding encoding =
                new Encoding(commandLine.getOrDefault(parameter, environment.getOrDefault(variableFor(parameter), "")));
        files.forEach(file -> contents.put(file, read(file, encoding)));
        return new GivenParameters(commandLine, contents, environment);
    }

    /** All values by name; {@code knownNames} tell how an environment variable's parameter is spelt. */
    public Map<String, String> merged(Collection<String> knownNames) {
        Map<String, String> values = new TreeMap<>();
        environment.forEach((variable, value) -> {
            if (variable.startsWith(PREFIX) && !variable.equals(PLANS_FOLDER)) {
                values.put(parameterFor(variable, knownNames), value);
            }
        });
        files.values().forEach(values::putAll);
        values.putAll(commandLine);
        return values;
    }

    /** Where a parameter was given, to lead a message with. */
    String sourceOf(String name) {
        if (commandLine.containsKey(name)) {
            return "Parameter " + name;
        }
        return files.entrySet().stream()
                .filter(file -> file.getValue().containsKey(name))
                .reduce((earlier, later) -> later)
                .map(file -> "Parameter " + name + " in " + file.getKey())
                .orElse("Environment variable " + variableFor(name));
    }

    private static String parameterFor(String variable, Collection<String> knownNames) {
        return knownNames.stream()
                .filter(name -> variableFor(name).equals(variable))
                .findFirst()
                .orElse(CaseUtils.toCamelCase(variable.substring(PREFIX.length()), false, '_'));
    }

    private static Map<String, String> read(Path file, Encoding encoding) {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new BadInputException("-q: there is no readable file " + file.toAbsolutePath() + ".");
        }
        try {
            return PropertiesFile.read(file, encoding, note -> System.err.println("Note: " + note));
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException("-q: cannot read " + file + " as a properties file: " + e.getMessage(), e);
        }
    }
}
