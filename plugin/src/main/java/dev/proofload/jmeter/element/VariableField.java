package dev.proofload.jmeter.element;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.util.Optional;
import java.util.regex.Matcher;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.functions.InvalidVariableException;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/**
 * A field that is only {@code ${name}}, {@code ${__eval(${name})}} or {@code ${__evalVar(name)}}. JMeter would copy the
 * variable's text for every sample. For the last two it would also parse it anew, so that nothing could be checked before
 * the load and a counter would stay at 1; this acts as if that text stood in the field, for as long as the variable holds
 * it. All users share one.
 */
public final class VariableField extends CompoundVariable {
    private final CompoundVariable asWritten;
    private final String variable;

    /** Null for a variable that is not evaluated. */
    private final @Nullable String evaluated;

    private VariableField(CompoundVariable asWritten, String variable, @Nullable String evaluated, String compiled) {
        this.asWritten = asWritten;
        this.variable = variable;
        this.evaluated = evaluated;
        try {
            setParameters(compiled);
        } catch (InvalidVariableException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }

    /** For the engine's thread, before the users get their copies. Leaves any other field as it is. */
    public static void compile(TestElement element, Form form) {
        for (Field<?> field : form.fields()) {
            JMeterProperty property = element.getProperty(field.key());
            if (property.getObjectValue() instanceof CompoundVariable function
                    && !(function instanceof VariableField)
                    && !field.isAsWritten()) {
                CompoundVariable compiled = FieldValues.at(element, field, () -> of(function));
                boolean running = property.isRunningVersion();
                property.setRunningVersion(false);
                property.setObjectValue(compiled);
                property.setRunningVersion(running);
            }
        }
    }

    /** A value that the field may have, if one can be had before the load. A copy makes it, so no counter moves. */
    public static Optional<String> example(TestElement element, Field<?> field) {
        if (StartValues.areKnown(element, field)) {
            return Optional.of(FieldValues.text(element, field));
        }
        if (!(element.getProperty(field.key()).getObjectValue() instanceof VariableField compiled)
                || compiled.evaluated == null) {
            return Optional.empty();
        }
        try {
            return Optional.of(new CompoundVariable(compiled.evaluated).execute())
                    .filter(value -> !Expressions.occurIn(value));
        } catch (RuntimeException needsAUser) {
            return Optional.empty();
        }
    }

    @Override
    public String execute() {
        String value = valueOf(variable);
        if (value == null || (evaluated != null && !evaluated.equals(value))) {
            return asWritten.execute();
        }
        return evaluated == null ? value : super.execute();
    }

    private static CompoundVariable of(CompoundVariable function) {
        String raw = function.getRawParameters();
        Matcher plain = Expressions.VARIABLE.matcher(raw);
        if (plain.matches() && !Expressions.callFunction(raw)) {
            return new VariableField(function, plain.group(1), null, raw);
        }
        Matcher evaluation = Expressions.EVALUATION.matcher(raw);
        if (!evaluation.matches()) {
            return function;
        }
        String variable = Expressions.evaluatedVariable(evaluation);
        String text = valueOf(variable);
        if (text == null) {
            return function;
        }
        // Under __evalVar, text with nothing to fill in keeps its backslashes.
        return raw.contains("__evalVar(") && !Expressions.occurIn(text)
                ? new VariableField(function, variable, text, Expressions.variable(variable))
                : new VariableField(function, variable, text, text);
    }

    private static @Nullable String valueOf(String variable) {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        return variables == null ? null : variables.get(variable);
    }
}
