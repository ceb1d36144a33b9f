package dev.proofload.plan;

import dev.proofload.expect.VariableCondition;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementType;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.element.StrictPlan;
import dev.proofload.jmeter.element.UndefinedVariables;
import dev.proofload.jmeter.flow.GroovyStep;
import dev.proofload.jmeter.flow.OptionalSteps;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.plan.yaml.ElementFields;
import dev.proofload.results.Numbers;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.GroovyScripts;
import dev.proofload.settings.NearMiss;
import dev.proofload.settings.template.Variables;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.verdict.Limit;
import dev.proofload.verdict.Limits;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The mistakes that show in a plan's text and files, without a JMeter and without a server. It raises no doubtful one. */
public final class PlanCheck {
    /** What JMeter and the run define by themselves. */
    private static final Pattern BUILT_IN =
            Pattern.compile("__.*|(JMeterThread|proofload)\\..*|(TEST)?START\\.\\w+|COOKIE_.*");
    /** A list's items and a match's groups are named after it. */
    private static final Pattern SUFFIX = Pattern.compile("(_(\\d+|g\\d*|matchNr|ALL))+$");

    /** JMeter's elements that a YAML plan's own keys stand for. */
    private static final Pattern OWN_STRUCTURE =
            Pattern.compile("TestPlan|(Setup|Post)ThreadGroup|(Transaction|Generic|Loop|Foreach)Controller");

    private static final String LIST = "ForeachController.inputVal";
    private static final int FILE_HEAD_BYTES = 1 << 16;

    private final Path file;
    private final Map<String, String> given;
    private final List<PlanElement> elements = new ArrayList<>();
    private final Map<String, String> variables = new HashMap<>();
    private final Set<String> mistakes = new LinkedHashSet<>();
    private final Set<String> undefined = new LinkedHashSet<>();
    /** The text outside expressions, with the starts of the plan's files. Whatever defines a variable names it here. */
    private final StringBuilder words = new StringBuilder();

    /** Whether a file or some steps, which may define variables, were not looked into. */
    private boolean unsure;

    public PlanCheck(Path file, Map<String, String> given) {
        this(file, PlanFormats.read(file), given);
    }

    private PlanCheck(Path file, PlanElement plan, Map<String, String> given) {
        this.file = file;
        this.given = given;
        collect(plan);
        elements.forEach(element -> element.properties().values().forEach(this::readVariablesAndWords));
        checkFields(plan);
        if ("true".equals(variables.get(UndefinedVariables.STRICT))) {
            checkVariables();
        }
        checkLimits();
    }

    /** Throws {@link BadInputException} where a YAML plan uses a variable that nothing in it can possibly define. */
    public static void requireVariables(Path file, Map<String, String> given) {
        if (!YamlReader.isYaml(file)) {
            return;
        }
        PlanElement plan = PlanFormats.read(file);
        if (plan.all().anyMatch(PlanCheck::runsCode)) {
            return;
        }
        PlanCheck check = new PlanCheck(file, plan, given);
        if (!check.unsure && !check.undefined.isEmpty()) {
            throw new BadInputException(String.join("\n", check.undefined));
        }
    }

    public List<String> mistakes() {
        return Stream.concat(mistakes.stream(), undefined.stream()).toList();
    }

    public List<String> parametersToGive() {
        return StrictPlan.namesIn(variables.getOrDefault(StrictPlan.REQUIRED, "")).stream()
                .filter(name -> given.getOrDefault(name, "").isEmpty())
                .toList();
    }

    public String size() {
        return Numbers.counted(elements.size() - 1, "element");
    }

    /** A script, or an element of JMeter's or of another plugin, may make up a variable's name. */
    private static boolean runsCode(PlanElement element) {
        return ElementFields.typeOf(element)
                .map(type -> type.elementClass() == GroovyStep.class)
                .orElse(!OWN_STRUCTURE.matcher(element.type()).matches());
    }

    private void collect(PlanElement element) {
        if (element.isEnabled()) {
            elements.add(element);
            element.children().forEach(this::collect);
        }
    }

    private void readVariablesAndWords(XmlNode property) {
        property.child("Argument.name")
                .ifPresent(name -> variables.putIfAbsent(
                        name.text(),
                        property.child("Argument.value").map(XmlNode::text).orElse("")));
        if (!property.name().equals(LIST)) {
            words.append(Expressions.VARIABLE.matcher(property.text()).replaceAll(" "))
                    .append('\n');
        }
        if (property.name().equals("filename")) {
            settled(property.text()).flatMap(this::existing).ifPresent(this::readWords);
        }
        property.children().forEach(this::readVariablesAndWords);
    }

    private void checkFields(PlanElement element) {
        if (element.isEnabled()) {
            Optional<ElementType> type = ElementFields.typeOf(element);
            type.ifPresent(known -> check(element, known));
            if (type.filter(known -> known.elementClass() == OptionalSteps.class)
                    .map(optional -> surelyHolds(
                            element.text(optional.mainField().orElseThrow().key())
                                    .orElse("")))
                    .orElse(true)) {
                element.children().forEach(this::checkFields);
            } else {
                unsure = true;
            }
        }
    }

    private boolean surelyHolds(String conditions) {
        Variables known = placeholder ->
                settled(placeholder.toString()).orElseThrow(() -> Variables.undefined(placeholder.expression()));
        try {
            return VariableCondition.parseAll(conditions).stream().allMatch(condition -> condition.holds(known));
        } catch (BadInputException notKnownYet) {
            return false;
        }
    }

    private void check(PlanElement element, ElementType type) {
        type.shortForm().variables().forEach(name -> words.append(name).append('\n'));
        type.shortForm()
                .references()
                .forEach((key, other) -> element.text(key)
                        .flatMap(this::settled)
                        .ifPresent(name -> checkReference(element, name.strip(), other)));
        for (Field<?> field : type.form().fields()) {
            String written = element.text(field.key()).orElse(field.impliedText());
            // A connection gives its users their accounts as variables.
            words.append(type.kind() == ElementKind.CONFIG ? field.key() : "").append('\n');
            unsure |= field.editor() == Field.Editor.FILE && settled(written).isEmpty();
            try {
                (StartValues.staysAsWritten(field, written) ? Optional.of(written) : settled(written))
                        .ifPresent(text -> check(field, text));
            } catch (BadInputException e) {
                unsure |= field.editor() == Field.Editor.FILE;
                mistake(element, "field \"" + field.label() + "\": " + e.getMessage());
            }
        }
        if (type.elementClass() == GroovyStep.class) {
            try {
                GroovyScripts.compile(
                        element.text(type.mainField().orElseThrow().key()).orElse(""));
            } catch (BadInputException e) {
                mistake(element, String.valueOf(e.getMessage()));
            }
        }
        ElementTypes.all().stream()
                .filter(config -> config.kind() == ElementKind.CONFIG && type.kind() == ElementKind.SAMPLER)
                .filter(config -> type.name().startsWith(config.name() + "-")
                        && type.shortForm().impliedConfig().isEmpty())
                .filter(config -> elements.stream()
                        .noneMatch(other ->
                                other.type().equals(config.elementClass().getName())))
                .forEach(config -> mistakes.add(file + ": its " + type.name() + " steps need a "
                        + config.form().title() + ", which in YAML is the key \"" + config.name() + "\" at the top."));
    }

    private void checkReference(PlanElement element, String name, String type) {
        List<String> names = elements.stream()
                .filter(other -> ElementFields.typeOf(other)
                        .filter(found -> found.name().equals(type))
                        .isPresent())
                .map(PlanElement::name)
                .toList();
        if (!names.contains(name) && names.stream().noneMatch(Expressions::occurIn)) {
            mistake(element, "there is no \"" + name + "\" under " + type + "." + NearMiss.suggestion(name, names));
        }
    }

    private void check(Field<?> field, String text) {
        if (field.editor() != Field.Editor.FILE) {
            field.parse(text);
        } else if (!text.isBlank() && !Expressions.occurIn(text)) {
            for (String name : existing(text).isPresent() ? new String[] {text} : text.split(",")) {
                readWords(existing(name)
                        .orElseThrow(
                                () -> new BadInputException("there is no file " + name.strip() + " beside the plan.")));
            }
        }
    }

    private void checkVariables() {
        Set<String> known = Pattern.compile("[\\p{L}\\w]+")
                .matcher(words)
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
        for (PlanElement element : elements) {
            boolean readsAny = ElementFields.typeOf(element)
                    .filter(type -> type.shortForm().readsAnyParameter())
                    .isPresent();
            for (String text : textsWithVariables(element)) {
                Expressions.USE
                        .matcher(text)
                        .results()
                        .map(use -> use.group(1).replaceFirst("^\\w+:", ""))
                        .filter(name -> !BUILT_IN.matcher(name).matches())
                        .filter(name -> !known.containsAll(
                                List.of(SUFFIX.matcher(name).replaceFirst("").split("[^\\p{L}\\w]+"))))
                        .filter(name -> !(readsAny && given.containsKey(name)))
                        .forEach(name -> undefined.add(placed(
                                element,
                                "nothing defines " + Expressions.variable(name) + "."
                                        + (given.containsKey(name)
                                                ? " To take it from outside, list " + name + " under \"parameters\"."
                                                : NearMiss.suggestion(name, known)))));
            }
        }
    }

    private static List<String> textsWithVariables(PlanElement element) {
        List<String> texts = new ArrayList<>();
        ElementFields.typeOf(element)
                .filter(type -> type.elementClass() != GroovyStep.class)
                .ifPresent(type -> type.form()
                        .fields()
                        .forEach(field -> element.text(field.key()).ifPresent(texts::add)));
        element.text("LoopController.loops").ifPresent(texts::add);
        element.text(LIST).map(Expressions::variable).ifPresent(texts::add);
        return texts;
    }

    private void checkLimits() {
        Set<String> labels = elements.stream().map(PlanElement::name).collect(Collectors.toSet());
        String limits = elements.stream()
                .flatMap(element -> element.text(CommonParameters.LIMITS.key()).flatMap(this::settled).stream())
                .collect(Collectors.joining(";"));
        for (Limit limit : Limits.parse(limits)) {
            // Clients make labels of their own, so only a slip of the pen is certain.
            if (!limit.label().isEmpty() && !labels.contains(limit.label())) {
                NearMiss.nearest(limit.label(), labels)
                        .ifPresent(meant -> mistakes.add(file + ": the limit \"" + limit.text()
                                + "\" names no step. Did you mean \"" + meant + "\"?"));
            }
        }
    }

    /** The text with the plan's variables and parameters filled in, if that leaves nothing open. */
    private Optional<String> settled(String written) {
        if (parametersToGive().stream().anyMatch(name -> written.contains(Expressions.variable(name)))) {
            return Optional.empty();
        }
        String text = Expressions.replace(
                Expressions.VARIABLE, written, use -> variables.getOrDefault(use.group(1), use.group()));
        text = Expressions.replace(
                Expressions.PARAMETER,
                text,
                read -> given.getOrDefault(Expressions.parameterName(read), Expressions.parameterDefault(read)));
        return Optional.of(text).filter(filled -> !Expressions.occurIn(filled));
    }

    private Optional<File> existing(String name) {
        File named = new File(name.strip());
        return Optional.of(
                        named.isAbsolute()
                                ? named
                                : new File(file.resolveSibling("").toFile(), name.strip()))
                .filter(File::exists);
    }

    private void readWords(File named) {
        try (InputStream in = named.isFile() ? new FileInputStream(named) : InputStream.nullInputStream()) {
            Encoding encoding = new Encoding(given.getOrDefault(CommonParameters.ENCODING.parameter(), ""));
            byte[] head = in.readNBytes(FILE_HEAD_BYTES);
            words.append(new String(head, encoding.charsetOf(head))).append('\n');
        } catch (IOException e) {
            mistakes.add(file + ": cannot read " + named + ": " + e.getMessage());
        }
    }

    private void mistake(PlanElement element, String message) {
        mistakes.add(placed(element, message));
    }

    private String placed(PlanElement element, String message) {
        return Objects.requireNonNullElse(element.place(), file) + ": \"" + element.name() + "\": " + message;
    }
}
