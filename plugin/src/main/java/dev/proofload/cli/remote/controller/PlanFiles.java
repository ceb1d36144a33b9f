package dev.proofload.cli.remote.controller;

import dev.proofload.cli.remote.Session;
import dev.proofload.vaadin.jmeter.VaadinStep;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.samplers.Remoteable;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.MultiProperty;
import org.apache.jmeter.testelement.property.StringProperty;
import org.apache.jorphan.collections.HashTree;

/**
 * Finds the files that a plan reads, and points its absolute paths at the engines' copies; relative ones need no change.
 * Only a setting that is named like a file counts, since a URL's path may well exist here too. For the thread that
 * holds the plan's variables.
 */
final class PlanFiles {
    private static final Pattern FILE_SETTING =
            Pattern.compile("(?i).*((?<!pro)file|filename|file\\.path|trustStore|keyStore|clientCert|clientKey)");
    private static final Pattern SCHEMA_SETTING = Pattern.compile("(?i).*(schema|proto|importPath)");
    private static final Pattern FILE_FUNCTION =
            Pattern.compile("(?<=\\$\\{__(?:CSVRead|StringFromFile|FileToString|XPath)\\()(?:\\$\\{[^}]*+}|[^,)])++");

    /** A name with any other function in it may differ from user to user. Scripts are how plans find their own folder. */
    private static final Pattern VARYING = Pattern.compile("\\$\\{__(?!(P|property|groovy|BeanShell|jexl[23])\\()");

    private final Shipment shipment;
    private final List<Path> bases;
    private final Set<String> parameterValues = new HashSet<>();

    /** Some elements look beside the plan, and others in the working folder. */
    PlanFiles(Shipment shipment, Path planFolder, Path workingFolder) {
        this.shipment = shipment;
        bases = List.of(planFolder, workingFolder);
    }

    void collect(HashTree tree) {
        for (Object node : tree.list()) {
            // A listener that stays on the controller writes its file here.
            if (node instanceof TestElement element && !(node instanceof Remoteable)) {
                element.propertyIterator().forEachRemaining(this::collect);
                if (element instanceof VaadinStep step) {
                    step.uploadedFile()
                            .ifPresent(file -> file.setObjectValue(relocated("file", file.getStringValue())));
                }
            }
            collect(tree.getTree(node));
        }
    }

    /** Parameters can be read by scripts, and by fields that the plan does not show. */
    void collect(Map<String, String> parameters) {
        parameters.forEach((name, value) -> collect(name, value));
        parameterValues.addAll(parameters.values());
    }

    /** A parameter's value for the engine that keeps its copies under this root. */
    static String relocate(String value, Shipment shipment, String root) {
        return Stream.of(value.split(",", -1))
                .map(part -> Shipment.find(Path.of(""), part)
                        .filter(path -> path.isAbsolute() && shipment.holds(path))
                        .map(path -> root + "/" + Shipment.nameOf(path))
                        .orElse(part))
                .collect(Collectors.joining(","));
    }

    private void collect(JMeterProperty property) {
        if (property instanceof MultiProperty several) {
            several.iterator().forEachRemaining(this::collect);
        } else if (property instanceof StringProperty) {
            String text = FILE_FUNCTION
                    .matcher(property.getStringValue())
                    .replaceAll(argument -> Matcher.quoteReplacement(relocated("file", argument.group())));
            property.setObjectValue(relocated(property.getName(), text));
        }
    }

    private String relocated(String setting, String text) {
        if (adderFor(setting).isEmpty() || VARYING.matcher(text).find()) {
            return text;
        }
        String value = new CompoundVariable(text).execute();
        collect(setting, value);
        String moved = relocate(value, shipment, "${__P(" + Session.FILES + ")}");
        // A parameter is moved itself, and an engine's own value for it has to win.
        return moved.equals(value) || (!text.equals(value) && parameterValues.contains(value)) ? text : moved;
    }

    private void collect(String setting, String value) {
        adderFor(setting)
                .ifPresent(add -> Stream.concat(Stream.of(value), Stream.of(value.split(",")))
                        .flatMap(name -> bases.stream().flatMap(base -> Shipment.find(base, name).stream()))
                        .forEach(add));
    }

    private Optional<Consumer<Path>> adderFor(String setting) {
        if (setting.equals("participants")) {
            return Optional.of(shipment::addParticipants);
        }
        if (SCHEMA_SETTING.matcher(setting).matches()) {
            return Optional.of(path -> shipment.addAll(path, ".proto"));
        }
        return FILE_SETTING.matcher(setting).matches() ? Optional.of(shipment::addFile) : Optional.empty();
    }
}
