package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.CheckLines;
import dev.proofload.vaadin.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.testelement.TestElement;
import org.jspecify.annotations.Nullable;

/** A step's checks as one list. The first is stored under Then, and the others as {@link CheckLines}. */
public final class StepChecks {
    private Map<String, CompoundVariable> expressions = Map.of();
    private @Nullable List<Step> lines;

    StepChecks() {}

    /** As they are written, with their {@code ${...}}. A check whose very name is a variable is left out. */
    public static List<Step> of(TestElement step) {
        List<Step> checks =
                new ArrayList<>(written(step, StepFields.THEN, StepFields.THEN_TARGET, StepFields.THEN_VALUE));
        checks.addAll(FieldValues.read(step, StepFields.CHECKS));
        return checks;
    }

    /** For a step that has none yet. */
    public static void store(TestElement step, List<Step> checks) {
        if (!checks.isEmpty()) {
            step.setProperty(StepFields.THEN.key(), checks.get(0).action().id());
            step.setProperty(StepFields.THEN_TARGET.key(), checks.get(0).target(), "");
            step.setProperty(StepFields.THEN_VALUE.key(), checks.get(0).value(), "");
            step.setProperty(StepFields.CHECKS.key(), CheckLines.write(checks.subList(1, checks.size())), "");
        }
    }

    /** All that a step expects if its action is itself a check, and otherwise nothing. */
    static List<Step> standingAlone(TestElement step) {
        List<Step> all = new ArrayList<>(written(step, StepFields.ACTION, StepFields.TARGET, StepFields.VALUE));
        if (all.isEmpty() || !all.get(0).action().isPassive()) {
            return List.of();
        }
        all.addAll(of(step));
        return all;
    }

    /** One user's further checks. Lines are split before variables are filled in, so that a value stays text. */
    List<Step> further(TestElement step) {
        if (lines == null) {
            lines = FieldValues.read(step, StepFields.CHECKS);
            expressions = lines.isEmpty() ? expressions : new HashMap<>();
        }
        return lines.isEmpty()
                ? lines
                : lines.stream()
                        .map(check -> new Step(check.action(), filled(check.target()), filled(check.value())))
                        .toList();
    }

    private String filled(String text) {
        return Expressions.occurIn(text)
                ? expressions
                        .computeIfAbsent(text, written -> new CompoundVariable(written))
                        .execute()
                : text;
    }

    private static List<Step> written(TestElement step, Field<?> action, Field<?> target, Field<?> value) {
        String id = raw(step, action);
        return id.isBlank() || Expressions.occurIn(id)
                ? List.of()
                : List.of(new Step(Action.parse(id), raw(step, target), raw(step, value)));
    }

    private static String raw(TestElement step, Field<?> field) {
        return StartValues.raw(step.getProperty(field.key()));
    }
}
