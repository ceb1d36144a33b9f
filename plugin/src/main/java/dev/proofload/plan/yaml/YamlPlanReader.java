package dev.proofload.plan.yaml;

import static dev.proofload.plan.yaml.StepReader.JOURNEYS;
import static dev.proofload.plan.yaml.StepReader.NAME;
import static dev.proofload.plan.yaml.StepReader.STEPS;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.proofload.jmeter.element.ElementKind;
import dev.proofload.jmeter.element.ElementTypes;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlValue;
import dev.proofload.verdict.Limits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Turns a YAML plan into the elements of a {@code .jmx}, in the order of its keys. */
public final class YamlPlanReader {
    static final String FORMAT = "proofload";
    static final String DESCRIPTION = "description";
    static final String STRICT = "strict";
    static final String PARAMETERS = "parameters";
    static final String LOAD = "load";
    static final String GROUPS = "groups";
    static final String LIMITS = "limits";
    static final String VERDICT = "verdict";
    static final String SET_UP = "setUp";
    static final String TEAR_DOWN = "tearDown";
    static final String ELEMENTS = "elements";
    static final String USERS = "Users";

    private static final List<String> OF_ONE_GROUP = List.of(LOAD, STEPS, JOURNEYS);

    private final Map<String, YamlValue> top;
    private final PlanVariables variables;
    private final StepReader steps;

    private YamlPlanReader(Path file, YamlValue document) {
        if (!document.isMap() || !document.entries().containsKey(FORMAT)) {
            throw document.error("this is not a Proofload plan, which starts with \"proofload: 1\".");
        }
        YamlValue format = document.entries().getOrDefault(FORMAT, YamlValue.EMPTY);
        if (!format.text().equals("1")) {
            throw format.error("this release reads plans of format 1. A later format needs a later release.");
        }
        top = document.entries(keys(), "a plan");
        YamlValue strict = top.getOrDefault(STRICT, YamlValue.text("true"));
        variables = new PlanVariables(strict.parsed(STRICT, () -> Parsers.flag().apply(strict.text())));
        steps = new StepReader(file, variables);
    }

    /** The keys at the top of a plan. */
    public static Set<String> keys() {
        Set<String> keys = new LinkedHashSet<>(List.of(
                FORMAT,
                NAME,
                DESCRIPTION,
                STRICT,
                PARAMETERS,
                LOAD,
                LIMITS,
                SET_UP,
                STEPS,
                JOURNEYS,
                GROUPS,
                TEAR_DOWN,
                ELEMENTS,
                StoredProperties.PROPERTIES));
        StepKey.all().stream().filter(StepKey::isBlock).forEach(block -> keys.add(block.key()));
        return keys;
    }

    /** The Test Plan. Throws {@link BadInputException} with the file, the line and the column. */
    public static PlanElement read(Path file) {
        return read(file, YamlReader.read(file, Encoding.OF_PLANS));
    }

    /** The file gives the plan its usual name, and the folder of what it includes. */
    public static PlanElement read(Path file, YamlValue document) {
        PlanElement plan = new YamlPlanReader(file, document).plan(FilenameUtils.getBaseName(file.toString()));
        if (plan.children().stream().allMatch(child -> child.children().isEmpty())) {
            throw document.error("the plan has no steps. List them under \"steps\" or \"journeys\".");
        }
        return plan;
    }

    /** The elements of a file that holds one key of a plan, such as {@code faults}, or only that key's list. */
    public static List<PlanElement> readAlone(Path file, String key) {
        YamlValue document = YamlReader.read(file, Encoding.OF_PLANS);
        YamlValue value = document.isList()
                ? document
                : document.entries(List.of(FORMAT, key), "a file of " + key).getOrDefault(key, YamlValue.EMPTY);
        if (value.isEmpty() || (value.isList() && value.items().isEmpty())) {
            throw new BadInputException(file + " has no " + key + ". List them under \"" + key + "\".");
        }
        return new StepReader(file, new PlanVariables(false)).readBlock(key, value);
    }

    private PlanElement plan(String usualName) {
        PlanElement plan = new PlanElement(
                "TestPlan",
                "TestPlanGui",
                top.getOrDefault(NAME, YamlValue.text(Expressions.defused(usualName)))
                        .text());
        Stream.ofNullable(top.get(DESCRIPTION)).forEach(text -> plan.set(PlanElement.COMMENT, text.text()));
        StoredProperties.read(given(StoredProperties.PROPERTIES)).forEach(plan::set);
        given(PARAMETERS).entries().forEach(variables::declare);
        List<YamlValue> groups = groups().stream().map(this::asStep).toList();
        boolean groupsAdded = false;
        for (String key : top.keySet()) {
            if (!groupsAdded && List.of(STEPS, JOURNEYS, GROUPS).contains(key)) {
                plan.children().addAll(steps.readAll(YamlValue.list(groups)));
                groupsAdded = true;
            } else {
                plan.children().addAll(elementsOf(key));
            }
        }
        if (variables.isStrict()) {
            Placement.check(plan);
            plan.all()
                    .flatMap(element -> ElementFields.typeOf(element).stream())
                    .flatMap(type -> type.shortForm().impliedConfig().stream())
                    .distinct()
                    .toList()
                    .forEach(config -> addIfMissing(plan, config, 0));
            addIfMissing(plan, VERDICT, plan.children().size());
        }
        return plan.set(variables.stored());
    }

    private List<PlanElement> elementsOf(String key) {
        if (key.equals(SET_UP) || key.equals(TEAR_DOWN)) {
            PlanElement group = StockForm.onceOnlyGroup(key.equals(SET_UP));
            group.children().addAll(steps.readAll(given(key)));
            return group.children().isEmpty() ? List.of() : List.of(group);
        }
        if (key.equals(VERDICT) || (key.equals(LIMITS) && !top.containsKey(VERDICT))) {
            return steps.readBlock(VERDICT, verdict());
        }
        List<PlanElement> elements = key.equals(ELEMENTS)
                ? steps.readAll(given(key))
                : StepReader.isBlock(key) ? steps.readBlock(key, given(key)) : List.of();
        for (PlanElement element : elements) {
            if (ElementFields.typeOf(element)
                    .filter(type -> type.kind() == ElementKind.SAMPLER)
                    .isPresent()) {
                throw given(key)
                        .keyError('"' + element.name()
                                + "\" is a step, and no user would run it here. List it under \"steps\".");
            }
        }
        return elements;
    }

    private YamlValue verdict() {
        if (!top.containsKey(LIMITS)) {
            return given(VERDICT);
        }
        List<String> limits = new ArrayList<>();
        for (YamlValue limit : given(LIMITS).items()) {
            if (!limit.isText()) {
                throw limit.error(
                        "YAML takes a colon for the end of a key, so a limit on one label needs quotes, as in - \"Create note: p99 < 1s\".");
            }
            if (!Expressions.occurIn(limit.text())) {
                limit.parsed(LIMITS, () -> Limits.parse(limit.text()));
            }
            limits.add(limit.text());
        }
        Map<String, YamlValue> fields = new LinkedHashMap<>(given(VERDICT).entries());
        if (fields.put(LIMITS, YamlValue.text(String.join("; ", limits)).placedAs(given(LIMITS))) != null) {
            throw given(LIMITS).keyError("the limits are also given under \"verdict\".");
        }
        return YamlValue.map(fields);
    }

    private List<YamlValue> groups() {
        Map<String, YamlValue> only = new LinkedHashMap<>(Maps.filterKeys(top, OF_ONE_GROUP::contains));
        if (only.isEmpty()) {
            return given(GROUPS).items();
        }
        if (top.containsKey(GROUPS)) {
            throw given(GROUPS).keyError("with groups, each has its own load and steps, and the plan has none.");
        }
        YamlValue first = only.getOrDefault(LOAD, only.values().iterator().next());
        only.put(NAME, YamlValue.text(USERS));
        return List.of(YamlValue.map(only).placedAs(first));
    }

    /** A group is the step {@code load}. The common parameters that are no field of it hold for the whole plan. */
    private YamlValue asStep(YamlValue group) {
        Map<String, YamlValue> entries = new LinkedHashMap<>(group.entries());
        YamlValue load = entries.getOrDefault(LOAD, YamlValue.EMPTY.placedAs(group));
        Set<String> fields = new ElementFields(ElementTypes.named(LOAD).orElseThrow(), variables).keysUnder("");
        Map<String, Field<?>> common = new HashMap<>();
        CommonParameters.ALL.stream()
                .filter(field -> !fields.contains(field.key()))
                .forEach(field -> common.put(field.parameter(), field));
        Map<String, YamlValue> own = new LinkedHashMap<>(load.entries(Sets.union(fields, common.keySet()), LOAD));
        common.forEach((name, field) -> Stream.ofNullable(own.remove(name)).forEach(value -> {
            if (!variables.isStrict()) {
                throw value.keyError("in a plan that is not strict, give " + name + " to the elements that use it.");
            }
            if (field.equals(CommonParameters.TIMEOUT) && given(GROUPS).items().size() > 1) {
                throw value.keyError(
                        "this timeout would hold for the other groups too. Give it under \"parameters\", or in each step.");
            }
            if (!Expressions.occurIn(value.text())) {
                value.parsed(name, () -> field.parse(value.text()));
            }
            variables.declare(name, value);
        }));
        entries.put(LOAD, YamlValue.map(own).placedAs(load));
        YamlValue journeys = entries.remove(JOURNEYS);
        if (journeys != null
                && entries.put(STEPS, YamlValue.map(Map.of(JOURNEYS, journeys)).placedAs(journeys)) != null) {
            throw journeys.keyError("give either steps or journeys.");
        }
        return YamlValue.map(entries).placedAs(group);
    }

    private void addIfMissing(PlanElement plan, String key, int index) {
        if (plan.children().stream()
                .flatMap(child -> ElementFields.typeOf(child).stream())
                .noneMatch(type -> type.name().equals(key))) {
            plan.children().addAll(index, steps.readBlock(key, YamlValue.EMPTY));
        }
    }

    private YamlValue given(String key) {
        return top.getOrDefault(key, YamlValue.EMPTY);
    }
}
