package dev.proofload.distributed.controller;

import dev.proofload.distributed.Session;
import dev.proofload.expect.CheckFields;
import dev.proofload.expect.SchemaCheck;
import dev.proofload.jmeter.checks.ElementChecks;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.jmeter.element.NamesFiles;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.settings.ExistingPath;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.samplers.Remoteable;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.MultiProperty;
import org.apache.jmeter.testelement.property.StringProperty;
import org.apache.jorphan.collections.HashTree;

/**
 * Finds the files that a plan reads, and points its absolute paths at the engines' copies; relative ones need no change.
 * Only a setting that is declared or named as a file's counts, since a URL's path may well exist here too. For the thread that
 * holds the plan's variables.
 */
final class PlanFiles {
    private static final Pattern FILE_SETTING =
            Pattern.compile("(?i).*((?<!pro)file|filename|file\\.path|trustStore|keyStore|clientCert|clientKey)");
    private static final Pattern FILE_FUNCTION =
            Expressions.firstArgumentOf("CSVRead|StringFromFile|FileToString|XPath");

    /** A name with any other function in it may differ from user to user. Scripts are how plans find their own folder. */
    private static final Pattern VARYING = Expressions.callOtherThan("P|property|groovy|BeanShell|jexl[23]");

    private final FileBundle bundle;
    private final List<Path> bases;
    private final Set<String> parameterValues = new HashSet<>();

    /** Some elements look beside the plan, and others in the working folder. */
    PlanFiles(FileBundle bundle, Path planFolder, Path workingFolder) {
        this.bundle = bundle;
        bases = List.of(planFolder, workingFolder);
    }

    void collect(HashTree tree) {
        for (Object node : tree.list()) {
            // A listener that stays on the controller writes its file here.
            if (node instanceof TestElement element && !(node instanceof Remoteable)) {
                Set<String> declared = declaredFiles(element);
                element.propertyIterator().forEachRemaining(property -> collect(property, declared));
                if (element instanceof NamesFiles naming) {
                    naming.renameFiles(this::relocatedForAnyUser);
                }
                if (element instanceof FormElement) {
                    collectSchema(element.getProperty(CheckFields.SCHEMA.key()));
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
    static String relocate(String value, FileBundle bundle, String root) {
        return Stream.of(value.split(",", -1))
                .map(part -> ExistingPath.find(Path.of(""), part)
                        .filter(path -> path.isAbsolute() && bundle.holds(path))
                        .map(path -> root + "/" + FileBundle.nameOf(path))
                        .orElse(part))
                .collect(Collectors.joining(","));
    }

    private static Set<String> declaredFiles(TestElement element) {
        return Stream.concat(
                        ElementTypes.of(element.getClass()).stream()
                                .flatMap(type -> type.form().fields().stream())
                                .filter(field -> field.editor() == Field.Editor.FILE),
                        element instanceof NamesFiles naming ? naming.fieldsThatNameFiles().stream() : Stream.empty())
                .map(Field::key)
                .collect(Collectors.toSet());
    }

    private void collect(JMeterProperty property, Set<String> declared) {
        if (property instanceof MultiProperty several) {
            several.iterator().forEachRemaining(part -> collect(part, Set.of()));
        } else if (property instanceof StringProperty) {
            String text = Expressions.replace(
                    FILE_FUNCTION, property.getStringValue(), argument -> relocated("file", argument.group()));
            String name = property.getName();
            property.setObjectValue(
                    relocated(declared.contains(name) && adderFor(name).isEmpty() ? "file" : name, text));
        }
    }

    private void collectSchema(JMeterProperty schema) {
        String text = schema.getStringValue();
        if (!text.isBlank()) {
            String source = ElementChecks.schemaSource(
                    CheckFields.SCHEMA.parse(text), placeholder -> StartValues.soFar(placeholder.toString()));
            new SchemaCheck(source, bases.get(0)).files().forEach(bundle::addFile);
            if (!SchemaCheck.isInline(text)) {
                String file = StringUtils.substringBefore(text, "#");
                schema.setObjectValue(relocated("file", file) + text.substring(file.length()));
            }
        }
    }

    /** A name that differs from user to user, as in <code>photos/${name}</code>, needs every file in its folder. */
    private String relocatedForAnyUser(String name) {
        String known = StartValues.soFar(name);
        String start = Expressions.textBeforeFirst(known);
        if (start.equals(known) || !start.contains("/")) {
            return relocated("file", name);
        }
        String folder = StringUtils.substringBeforeLast(start, "/");
        ExistingPath.find(bases.get(0), folder).filter(Files::isDirectory).ifPresent(found -> {
            bundle.add(found);
            FileUtils.listFiles(found.toFile(), null, false).forEach(file -> bundle.addFile(file.toPath()));
        });
        return name.startsWith(folder) ? relocated("file", folder) + name.substring(folder.length()) : name;
    }

    private String relocated(String setting, String text) {
        if (adderFor(setting).isEmpty() || VARYING.matcher(text).find()) {
            return text;
        }
        String value = new CompoundVariable(text).execute();
        collect(setting, value);
        String moved = relocate(value, bundle, Expressions.variable("__P(" + Session.FILES + ")"));
        // A parameter is moved itself, and an engine's own value for it has to win.
        return moved.equals(value) || (!text.equals(value) && parameterValues.contains(value)) ? text : moved;
    }

    private void collect(String setting, String value) {
        adderFor(setting)
                .ifPresent(add -> Stream.concat(Stream.of(value), Stream.of(value.split(",")))
                        .flatMap(name -> bases.stream().flatMap(base -> ExistingPath.find(base, name).stream()))
                        .forEach(add));
    }

    private Optional<Consumer<Path>> adderFor(String setting) {
        return ElementTypes.fileFinder(setting)
                .<Consumer<Path>>map(finder -> path -> finder.find(path, bundle::add))
                .or(() -> FILE_SETTING.matcher(setting).matches() ? Optional.of(bundle::addFile) : Optional.empty());
    }
}
