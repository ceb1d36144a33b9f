package dev.proofload.plan.yaml;

import dev.proofload.plan.jmx.PlanElement;
import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.yaml.YamlValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.jmeter.threads.AbstractThreadGroup;

/** The short forms of JMeter's own controllers. */
enum StockForm {
    TRANSACTION(
            "transaction",
            "TransactionController",
            "TransactionControllerGui",
            "TransactionController.includeTimers",
            false),
    JOURNEY("journey", "GenericController", "LogicControllerGui", "", false),
    REPEAT("repeat", "LoopController", "LoopControlPanel", "", false),
    FOR_EACH("forEach", "ForeachController", "ForeachControlPanel", "ForeachController.useSeparator", true);

    private static final String AS = "as";
    private static final String LOOPS = "LoopController.loops";
    private static final String RUNS_AGAIN = "LoopController.continue_forever";
    private static final String LIST = "ForeachController.inputVal";
    private static final String ITEM = "ForeachController.returnVal";

    final String key;
    private final String type;
    private final String panel;
    private final String flag;
    private final boolean flagValue;

    StockForm(String key, String type, String panel, String flag, boolean flagValue) {
        this.key = key;
        this.type = type;
        this.panel = panel;
        this.flag = flag;
        this.flagValue = flagValue;
    }

    static Optional<StockForm> named(String key) {
        return Stream.of(values()).filter(form -> form.key.equals(key)).findFirst();
    }

    static Optional<StockForm> of(PlanElement element) {
        return Stream.of(values())
                .filter(form -> form.type.equals(element.type()))
                .findFirst();
    }

    /** The group that runs its steps once, for one user, before or after the load. */
    static PlanElement onceOnlyGroup(boolean before) {
        String type = before ? "SetupThreadGroup" : "PostThreadGroup";
        List<XmlNode> once =
                List.of(XmlNode.leaf(XmlNode.STRING, LOOPS, "1"), XmlNode.leaf("boolProp", RUNS_AGAIN, "false"));
        return new PlanElement(type, type + "Gui", before ? "Before the load" : "After the load")
                .set(XmlNode.leaf("intProp", AbstractThreadGroup.NUM_THREADS, "1"))
                .set(XmlNode.leaf("intProp", "ThreadGroup.ramp_time", "0"))
                .set(XmlNode.leaf("boolProp", AbstractThreadGroup.IS_SAME_USER_ON_NEXT_ITERATION, "true"))
                .set(
                        AbstractThreadGroup.ON_SAMPLE_ERROR,
                        before
                                ? AbstractThreadGroup.ON_SAMPLE_ERROR_STOPTEST
                                : AbstractThreadGroup.ON_SAMPLE_ERROR_CONTINUE)
                .set(StoredProperties.element(
                        AbstractThreadGroup.MAIN_CONTROLLER, REPEAT.type, REPEAT.panel, "Loop Controller", once));
    }

    List<String> keys() {
        return this == FOR_EACH ? List.of(key, AS) : List.of(key);
    }

    PlanElement read(Map<String, YamlValue> step) {
        YamlValue head = Objects.requireNonNull(step.get(key));
        String text = head.parsed(
                key,
                () -> Parsers.required(this == REPEAT ? "a number" : "a name").apply(head.text()));
        PlanElement element =
                new PlanElement(type, panel, this == TRANSACTION || this == JOURNEY ? text : UsualName.of(key, text));
        if (!flag.isEmpty()) {
            element.set(XmlNode.leaf("boolProp", flag, String.valueOf(flagValue)));
        }
        if (this == REPEAT) {
            if (!Expressions.occurIn(text)) {
                head.parsed(key, () -> Parsers.integer(0, Integer.MAX_VALUE).apply(text));
            }
            element.set(LOOPS, text);
        } else if (this == FOR_EACH) {
            String item = step.getOrDefault(AS, YamlValue.EMPTY).text();
            if (item.isBlank()) {
                throw head.keyError("forEach needs \"as\", the name of the variable that holds each item.");
            }
            Matcher variable = Expressions.VARIABLE.matcher(text);
            element.set(LIST, variable.matches() ? variable.group(1) : text).set(ITEM, item);
        }
        return element;
    }

    Map<String, YamlValue> write(PlanElement element) {
        Map<String, YamlValue> step = new LinkedHashMap<>();
        step.put(
                key,
                YamlValue.text(
                        this == REPEAT
                                ? element.text(LOOPS).orElse("")
                                : element.text(LIST).orElse(element.name())));
        element.text(ITEM).ifPresent(item -> step.put(AS, YamlValue.text(item)));
        return step;
    }

    /** Takes out the values that say no more than their absence would. */
    static void dropImplied(Map<String, Object> properties) {
        properties.remove(RUNS_AGAIN, "true");
        properties.remove("TransactionController.parent", "false");
    }
}
