package dev.proofload.jmeter;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/** Checks, before any load, the fields whose values are settled by then: plain text, parameters, the plan's variables. */
public final class StartValues {
    /** Other functions may count, read a file or need a user, so they must not run early. */
    private static final Pattern OTHER_FUNCTION = Pattern.compile("\\$\\{__(?!P\\()");

    /** How a plan lets a parameter hold variables of its own. */
    private static final Pattern EVALUATED = Pattern.compile("\\$\\{__eval\\(\\$\\{(\\w+)}\\)}");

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
        return Stream.of(fields).map(field -> element.getProperty(field.key())).allMatch(StartValues::isKnown);
    }

    /** The text with its parameters and the plan's variables filled in. Other functions stand as they were written. */
    public static String soFar(TestElement element, String key) {
        JMeterProperty property = element.getProperty(key);
        if (!(property.getObjectValue() instanceof CompoundVariable function)) {
            return property.getStringValue();
        }
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        String text = EVALUATED
                .matcher(function.getRawParameters())
                .replaceAll(call -> Matcher.quoteReplacement(Objects.requireNonNullElse(
                        variables == null ? null : variables.get(call.group(1)), call.group())));
        // After a backslash, JMeter takes a dollar sign for text.
        return new CompoundVariable(OTHER_FUNCTION.matcher(text).replaceAll("\\\\$0")).execute();
    }

    /** For a message, from any thread. */
    static String name(TestElement element) {
        return soFar(element, TestElement.NAME);
    }

    static String raw(JMeterProperty property) {
        return property.getObjectValue() instanceof CompoundVariable function
                ? function.getRawParameters()
                : property.getStringValue();
    }

    static boolean hasFunction(JMeterProperty property) {
        return raw(property).contains("${__");
    }

    /** A function that throws before there are users is bad input. On a user's thread it is a crash like any other. */
    static String evaluate(JMeterProperty property, Supplier<String> place) {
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
                || (!OTHER_FUNCTION.matcher(function.getRawParameters()).find()
                        && !property.getStringValue().contains("${"));
    }
}
