package dev.proofload.jmeter.element;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.template.TextTemplate;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/** Checks, before any load, the fields whose values are settled by then: plain text, parameters, the plan's variables. */
public final class StartValues {
    private StartValues() {}

    /** Throws {@link BadInputException} for the first settled field that cannot be read. */
    public static void check(TestElement element, Form form) {
        for (Field<?> field : form.fields()) {
            if (areKnown(element, field)) {
                FieldValues.read(element, field);
            }
        }
    }

    public static boolean areKnown(TestElement element, Field<?>... fields) {
        return Stream.of(fields).allMatch(field -> {
            JMeterProperty property = element.getProperty(field.key());
            return staysAsWritten(field, property) || isKnown(property);
        });
    }

    static boolean staysAsWritten(Field<?> field, JMeterProperty property) {
        return field.isAsWritten() && staysAsWritten(field, raw(property));
    }

    /** One variable in place of a map's lines can only mean that it holds them, which is how a parameter gives them. */
    public static boolean staysAsWritten(Field<?> field, String text) {
        return field.isAsWritten() && !(field.syntax().structure().isMap() && TextTemplate.isOnePlaceholder(text));
    }

    /** The text with its parameters and the plan's variables filled in. Other functions stand as they were written. */
    public static String soFar(TestElement element, String key) {
        JMeterProperty property = SharedProperties.read(element, key);
        if (property == null) {
            return "";
        }
        if (!(property.getObjectValue() instanceof CompoundVariable function)) {
            return property.getStringValue();
        }
        return soFar(function.getRawParameters());
    }

    public static String soFar(String written) {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        String text = Expressions.replace(
                Expressions.EVALUATION,
                written,
                call -> Objects.requireNonNullElse(
                        variables == null ? null : variables.get(Expressions.evaluatedVariable(call)), call.group()));
        // After a backslash, JMeter takes a dollar sign for text.
        return new CompoundVariable(Expressions.OTHER_FUNCTION.matcher(text).replaceAll("\\\\$0")).execute();
    }

    /** For a message, from any thread. */
    public static String name(TestElement element) {
        return soFar(element, TestElement.NAME);
    }

    public static String raw(JMeterProperty property) {
        return property.getObjectValue() instanceof CompoundVariable function
                ? function.getRawParameters()
                : property.getStringValue();
    }

    public static boolean hasFunction(JMeterProperty property) {
        return Expressions.callFunction(raw(property));
    }

    /** A function that throws before there are users is bad input. On a user's thread it is a crash like any other. */
    public static String evaluate(JMeterProperty property, Supplier<String> place) {
        try {
            return property.getStringValue();
        } catch (RuntimeException e) {
            if (JMeterContextService.getContext().getThread() != null) {
                throw e;
            }
            throw new BadInputException(
                    place.get() + ": " + raw(property) + " failed with " + ExceptionUtils.getRootCauseMessage(e)
                            + ". The field is read before any user starts, so it can use parameters and the plan's"
                            + " variables only.",
                    e);
        }
    }

    private static boolean isKnown(JMeterProperty property) {
        return !(property.getObjectValue() instanceof CompoundVariable function)
                || (!Expressions.OTHER_FUNCTION
                                .matcher(function.getRawParameters())
                                .find()
                        && !Expressions.occurIn(property.getStringValue()));
    }
}
