package dev.proofload.plan.yaml;

import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.settings.template.FieldTree;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a run can tell of an element, so that two spellings of one element compare equal. */
public final class Essence {
    private Essence() {}

    /** Of the element and all under it. */
    public static Object ofTree(PlanElement element) {
        return List.of(
                of(element), element.children().stream().map(Essence::ofTree).toList());
    }

    static Object of(PlanElement element) {
        Map<String, Object> properties = new TreeMap<>();
        element.properties().forEach((name, property) -> properties.put(name, StoredProperties.essence(property)));
        properties.remove(PlanElement.COMMENT, "");
        if (element.type().equals("TestPlan")) {
            properties.put(
                    PlanVariables.PROPERTY,
                    StoredProperties.essence(PlanVariables.of(element).stored()));
            properties.values().removeIf(value -> value.equals("") || value.equals("false"));
        }
        StockForm.dropImplied(properties);
        ElementFields.typeOf(element)
                .ifPresent(type -> type.form().fields().forEach(field -> {
                    String text = element.text(field.key()).orElse(field.impliedText());
                    properties.put(field.key(), FieldTree.treeOf(field, text).toString());
                }));
        return List.of(element.type(), element.panel(), element.name(), element.isEnabled(), properties);
    }
}
