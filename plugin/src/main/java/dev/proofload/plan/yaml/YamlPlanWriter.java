package dev.proofload.plan.yaml;

import static dev.proofload.plan.yaml.StepReader.JOURNEYS;
import static dev.proofload.plan.yaml.StepReader.NAME;
import static dev.proofload.plan.yaml.StepReader.STEPS;
import static dev.proofload.plan.yaml.YamlPlanReader.DESCRIPTION;
import static dev.proofload.plan.yaml.YamlPlanReader.ELEMENTS;
import static dev.proofload.plan.yaml.YamlPlanReader.FORMAT;
import static dev.proofload.plan.yaml.YamlPlanReader.GROUPS;
import static dev.proofload.plan.yaml.YamlPlanReader.LIMITS;
import static dev.proofload.plan.yaml.YamlPlanReader.LOAD;
import static dev.proofload.plan.yaml.YamlPlanReader.PARAMETERS;
import static dev.proofload.plan.yaml.YamlPlanReader.SET_UP;
import static dev.proofload.plan.yaml.YamlPlanReader.STRICT;
import static dev.proofload.plan.yaml.YamlPlanReader.TEAR_DOWN;
import static dev.proofload.plan.yaml.YamlPlanReader.USERS;
import static dev.proofload.plan.yaml.YamlPlanReader.VERDICT;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Maps;
import dev.proofload.jmeter.element.UndefinedVariables;
import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.yaml.YamlReader;
import dev.proofload.settings.yaml.YamlValue;
import dev.proofload.settings.yaml.YamlWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns the elements of a {@code .jmx} into a YAML plan that gives the same elements, in the same order. */
public final class YamlPlanWriter {
    private final Map<String, YamlValue> top = new LinkedHashMap<>();
    private final StepWriter steps;

    private YamlPlanWriter(Path file, PlanVariables variables) {
        steps = new StepWriter(file, variables);
    }

    /** Throws {@link BadInputException} rather than lose anything. The file is the one that will hold the plan. */
    public static YamlValue write(Path file, PlanElement plan) {
        PlanVariables variables = PlanVariables.of(plan);
        YamlPlanWriter writer = new YamlPlanWriter(file, variables);
        writer.addHead(plan, variables);
        writer.addChildren(plan.children());
        Map<String, YamlValue> top = writer.top;
        if (!gives(file, top, plan)) {
            throw new BadInputException(
                    "YAML cannot hold all of this plan, so it was not converted. A plan with the variable "
                            + UndefinedVariables.STRICT
                            + " needs a Proofload Verdict, and Proofload HTTP Defaults if it makes HTTP requests.");
        }
        // What a strict plan gets by itself need not be written.
        for (String key : List.copyOf(top.keySet())) {
            Map<String, YamlValue> without = Maps.filterKeys(top, other -> !other.equals(key));
            if (top.getOrDefault(key, YamlValue.EMPTY).isEmpty() && gives(file, without, plan)) {
                top.remove(key);
            }
        }
        return YamlValue.map(top);
    }

    private static boolean gives(Path file, Map<String, YamlValue> top, PlanElement plan) {
        YamlValue read = YamlReader.read(file.toString(), YamlWriter.write(YamlValue.map(top)));
        return Essence.ofTree(YamlPlanReader.read(file, read)).equals(Essence.ofTree(plan));
    }

    private void addHead(PlanElement plan, PlanVariables variables) {
        top.put(FORMAT, YamlValue.text("1"));
        top.put(NAME, YamlValue.of(TextNode.valueOf(plan.name()), false));
        plan.text(PlanElement.COMMENT)
                .filter(text -> !text.isEmpty())
                .ifPresent(text -> top.put(DESCRIPTION, YamlValue.text(text)));
        if (!variables.isStrict()) {
            top.put(STRICT, YamlValue.text("false"));
        }
        List<XmlNode> others = plan.properties().values().stream()
                .filter(property ->
                        !List.of(PlanElement.COMMENT, PlanVariables.PROPERTY).contains(property.name()))
                .filter(property -> !List.of("", "false").contains(StoredProperties.essence(property)))
                .toList();
        if (!others.isEmpty()) {
            top.put(StoredProperties.PROPERTIES, StoredProperties.write(others));
        }
        if (!variables.written().isEmpty()) {
            top.put(PARAMETERS, YamlValue.map(variables.written()));
        }
    }

    /** A key stands once, so whatever lies between two elements of one key goes with them under {@code elements}. */
    private void addChildren(List<PlanElement> children) {
        List<Map<String, YamlValue>> written =
                children.stream().map(steps::write).toList();
        List<String> keys = new ArrayList<>();
        for (int index = 0; index < children.size(); index++) {
            keys.add(keyOf(children.get(index), written.get(index)));
        }
        for (int index = 0; index < keys.size(); index++) {
            String key = keys.get(index);
            List<String> span = keys.subList(keys.indexOf(key), keys.lastIndexOf(key) + 1);
            boolean single = List.of(SET_UP, TEAR_DOWN).contains(key);
            if (!span.stream().allMatch(key::equals) || (single && span.size() > 1)) {
                Collections.fill(span, ELEMENTS);
                index = -1;
            }
        }
        for (String key : new LinkedHashSet<>(keys)) {
            int first = keys.indexOf(key);
            List<Map<String, YamlValue>> items = written.subList(first, keys.lastIndexOf(key) + 1);
            switch (key) {
                case ELEMENTS ->
                    top.put(
                            key,
                            YamlValue.list(items.stream().map(YamlValue::map).toList()));
                case SET_UP, TEAR_DOWN ->
                    top.put(key, steps.writeAll(children.get(first).children()));
                case GROUPS -> addGroups(items);
                default ->
                    addBlock(key, StepWriter.asBlocks(items).orElseThrow().getOrDefault(key, YamlValue.EMPTY));
            }
        }
    }

    private static String keyOf(PlanElement element, Map<String, YamlValue> written) {
        for (boolean before : List.of(true, false)) {
            if (!element.children().isEmpty()
                    && Essence.of(element).equals(Essence.of(StockForm.onceOnlyGroup(before)))) {
                return before ? SET_UP : TEAR_DOWN;
            }
        }
        return written.containsKey(LOAD) ? GROUPS : StepWriter.blockKey(written).orElse(ELEMENTS);
    }

    private void addGroups(List<Map<String, YamlValue>> groups) {
        for (Map<String, YamlValue> group : groups) {
            List<YamlValue> inner = group.getOrDefault(STEPS, YamlValue.EMPTY).items();
            if (inner.size() == 1 && inner.get(0).entries().keySet().equals(Set.of(JOURNEYS))) {
                group.remove(STEPS);
                group.putAll(inner.get(0).entries());
            }
        }
        Map<String, YamlValue> first = groups.get(0);
        if (groups.size() == 1
                && first.size() == 3
                && first.getOrDefault(NAME, YamlValue.EMPTY).text().equals(USERS)) {
            top.putAll(Maps.filterKeys(first, key -> !key.equals(NAME)));
        } else {
            top.put(GROUPS, YamlValue.list(groups.stream().map(YamlValue::map).toList()));
        }
    }

    private void addBlock(String key, YamlValue block) {
        YamlValue limits =
                key.equals(VERDICT) && block.isMap() ? block.entries().get(LIMITS) : null;
        if (limits == null
                || limits.style() != YamlValue.Style.PLAIN
                || !limits.text().matches("[^;$]+(; [^;$]+)*")) {
            top.put(key, block);
            return;
        }
        top.put(
                LIMITS,
                YamlValue.list(Stream.of(limits.text().split("; "))
                        .map(YamlValue::text)
                        .toList()));
        Map<String, YamlValue> others = Maps.filterKeys(block.entries(), field -> !field.equals(LIMITS));
        top.put(VERDICT, others.isEmpty() ? YamlValue.EMPTY : YamlValue.map(others));
    }
}
