package dev.proofload.grpc.jmeter;

import dev.proofload.jmeter.FieldValues;
import dev.proofload.jmeter.StartValues;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.functions.InvalidVariableException;
import org.apache.jmeter.samplers.SampleResult;
import org.apache.jmeter.samplers.Sampler;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/**
 * A field that is only {@code ${__eval(${name})}} or {@code ${__evalVar(name)}}, which is how a plan lets a parameter
 * hold functions. JMeter would parse the variable's text anew for every sample, so that nothing could be checked before
 * the load and a counter would stay at 1. This acts as if the text stood in the field, for as long as the variable
 * holds it. All users share one.
 */
final class EvaluatedText extends CompoundVariable {
    private static final Pattern FORM = Pattern.compile("\\$\\{__(?:eval\\(\\$\\{(\\w+)}\\)|evalVar\\((\\w+)\\))}");

    private final CompoundVariable asWritten;
    private final String variable;
    private final String text;

    private EvaluatedText(CompoundVariable asWritten, String variable, String text) {
        this.asWritten = asWritten;
        this.variable = variable;
        this.text = text;
    }

    /** For the engine's thread, before the users get their copies. Leaves any other field as it is. */
    static void compile(TestElement element, Field<?>... fields) {
        for (Field<?> field : fields) {
            JMeterProperty property = element.getProperty(field.key());
            if (property.getObjectValue() instanceof CompoundVariable function
                    && !(function instanceof EvaluatedText)) {
                Remembered.at(element, field, () -> of(function)).ifPresent(compiled -> {
                    boolean running = property.isRunningVersion();
                    property.setRunningVersion(false);
                    property.setObjectValue(compiled);
                    property.setRunningVersion(running);
                });
            }
        }
    }

    /** A value that the field may have, if one can be had before the load. A copy makes it, so no counter moves. */
    static Optional<String> example(TestElement element, Field<?> field) {
        if (StartValues.areKnown(element, field)) {
            return Optional.of(FieldValues.text(element, field));
        }
        if (!(element.getProperty(field.key()).getObjectValue() instanceof EvaluatedText evaluated)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new CompoundVariable(evaluated.text).execute()).filter(value -> !value.contains("${"));
        } catch (RuntimeException needsAUser) {
            return Optional.empty();
        }
    }

    @Override
    public String execute() {
        return isCurrent() ? super.execute() : asWritten.execute();
    }

    @Override
    public String execute(SampleResult previous, Sampler sampler) {
        return isCurrent() ? super.execute(previous, sampler) : asWritten.execute(previous, sampler);
    }

    private boolean isCurrent() {
        return text.equals(valueOf(variable));
    }

    private static Optional<EvaluatedText> of(CompoundVariable function) {
        Matcher form = FORM.matcher(function.getRawParameters());
        if (!form.matches()) {
            return Optional.empty();
        }
        boolean byName = form.group(2) != null;
        String variable = form.group(byName ? 2 : 1);
        String text = valueOf(variable);
        if (text == null) {
            return Optional.empty();
        }
        EvaluatedText compiled = new EvaluatedText(function, variable, text);
        try {
            // Under __evalVar, text with nothing to fill in keeps its backslashes.
            compiled.setParameters(byName && !text.contains("${") ? "${" + variable + "}" : text);
        } catch (InvalidVariableException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
        return Optional.of(compiled);
    }

    private static @Nullable String valueOf(String variable) {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        return variables == null ? null : variables.get(variable);
    }
}
