package dev.proofload.jmeter.checks;

import dev.proofload.expect.UserValues;
import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.StartValues;
import dev.proofload.jmeter.element.UndefinedVariables;
import dev.proofload.jmeter.samples.UserSecrets;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.template.Placeholder;
import dev.proofload.settings.template.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/** The calling user's variables, and JMeter's functions, for the templates of one copy of an element. */
public final class ElementVariables implements UserValues {
    /** All users share a call, as they do in JMeter's own fields, so that a counter counts for all. */
    private record Calls(Map<Placeholder, CompoundVariable> compiled) {}

    private final TestElement element;
    private @Nullable Calls calls;

    public ElementVariables(TestElement element) {
        this.element = element;
    }

    @Override
    public String valueOf(Placeholder placeholder) {
        if (placeholder.isFunction()) {
            return call(placeholder);
        }
        JMeterVariables variables = variables();
        String value = variables == null ? null : variables.get(placeholder.expression());
        if (value == null) {
            throw Variables.undefined(placeholder.expression());
        }
        return value;
    }

    @Override
    public void keep(String name, String value) {
        variables().put(name, value);
    }

    /** As JMeter's extractors leave a list for its ForEach Controller. */
    @Override
    public void keepItems(String name, List<String> items) {
        JMeterVariables variables = variables();
        int number = 1;
        for (String item : items) {
            variables.put(name + "_" + number++, item);
        }
        while (variables.remove(name + "_" + number) != null) {
            number++;
        }
        variables.put(name + "_matchNr", Integer.toString(items.size()));
    }

    @Override
    public void hide(String secret) {
        UserSecrets.learnSecret(secret);
    }

    private String call(Placeholder function) {
        if (calls == null && JMeterContextService.getContext().getThread() == null) {
            calls = new Calls(new HashMap<>());
        } else if (calls == null) {
            String name = StartValues.raw(element.getProperty(TestElement.NAME));
            calls = CurrentRun.current().resource(Calls.class, name, () -> new Calls(new ConcurrentHashMap<>()));
        }
        CompoundVariable call = calls.compiled()
                .computeIfAbsent(function, first -> new CompoundVariable(Expressions.variable(first.expression())));
        String value = call.execute();
        if (Expressions.occurIn(function.expression()) || Expressions.occurIn(value)) {
            UndefinedVariables.refuse(call.getRawParameters(), value);
        }
        return value;
    }

    private static JMeterVariables variables() {
        return JMeterContextService.getContext().getVariables();
    }
}
