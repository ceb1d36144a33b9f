package dev.proofload.vaadin.jmeter;

import dev.proofload.jmeter.element.ShortForm;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.CheckLines;
import dev.proofload.vaadin.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** In YAML an action is the key of its locator or its value, and all of a step's checks are one list under {@code then}. */
final class StepShortForm implements ShortForm {
    private static final List<Field<?>> FIRST_CHECK =
            List.of(StepFields.THEN, StepFields.THEN_TARGET, StepFields.THEN_VALUE);

    @Override
    public Field<?> valueField(Field<?> choice, String option) {
        Action action = Action.parse(option);
        return action.target() == Action.Need.REQUIRED
                        || action.value() == Action.Need.NONE
                        || (action.target() == Action.Need.OPTIONAL && action.value() == Action.Need.OPTIONAL)
                ? StepFields.TARGET
                : StepFields.VALUE;
    }

    @Override
    public void store(Map<String, String> texts) {
        String action = texts.getOrDefault(StepFields.ACTION.key(), StepFields.ACTION.defaultText());
        List<Step> checks = CheckLines.parse(texts.getOrDefault(StepFields.CHECKS.key(), ""));
        if (!Expressions.occurIn(action)) {
            Stream.concat(Stream.of(step(action, texts, StepFields.TARGET, StepFields.VALUE)), checks.stream())
                    .filter(step -> !Expressions.occurIn(step.target() + step.value()))
                    .forEach(Step::check);
        }
        if (!checks.isEmpty() && !texts.containsKey(StepFields.THEN.key())) {
            texts.put(StepFields.THEN.key(), checks.get(0).action().id());
            texts.put(StepFields.THEN_TARGET.key(), checks.get(0).target());
            texts.put(StepFields.THEN_VALUE.key(), checks.get(0).value());
            texts.put(StepFields.CHECKS.key(), CheckLines.write(checks.subList(1, checks.size())));
            Stream.of(StepFields.THEN_TARGET, StepFields.THEN_VALUE, StepFields.CHECKS)
                    .forEach(field -> texts.remove(field.key(), ""));
        }
    }

    @Override
    public void write(Map<String, String> texts) {
        String first = texts.getOrDefault(StepFields.THEN.key(), "");
        if (StepFields.THEN.choices().contains(first) && !first.isEmpty()) {
            String line = CheckLines.write(List.of(step(first, texts, StepFields.THEN_TARGET, StepFields.THEN_VALUE)));
            texts.merge(StepFields.CHECKS.key(), line, (others, added) -> added + "\n" + others);
            FIRST_CHECK.forEach(field -> texts.remove(field.key()));
        }
    }

    private static Step step(String action, Map<String, String> texts, Field<?> target, Field<?> value) {
        return new Step(
                Action.parse(action), texts.getOrDefault(target.key(), ""), texts.getOrDefault(value.key(), ""));
    }
}
