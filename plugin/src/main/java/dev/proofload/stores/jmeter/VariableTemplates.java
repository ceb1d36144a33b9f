package dev.proofload.stores.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.stores.read.Template;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/** One user's variables whose texts have placeholders such as {@code {id}}, to be filled in again and again. For that user's thread. */
public final class VariableTemplates {
    private static final String UNFILLED = "proofload.template.";

    private final JMeterVariables variables = JMeterContextService.getContext().getVariables();
    private final Map<String, Template> templates = new LinkedHashMap<>();

    /** Takes the variables that the field names. Throws {@link BadInputException} for one that is not defined. */
    public VariableTemplates(TestElement element, Field<List<String>> field) {
        for (String name : FieldValues.read(element, field)) {
            // Another element may have filled the variable already.
            String text = Objects.toString(variables.get(UNFILLED + name), variables.get(name));
            if (text == null) {
                throw Parsers.unexpected(name, "a variable that the plan defines")
                        .at(FieldValues.place(element, field));
            }
            variables.put(UNFILLED + name, text);
            templates.put(name, Template.of(text));
        }
    }

    public boolean isEmpty() {
        return templates.isEmpty();
    }

    public boolean uses(String placeholder) {
        return templates.values().stream().anyMatch(template -> template.names().contains(placeholder));
    }

    public void fill(UnaryOperator<String> values) {
        templates.forEach((name, template) -> variables.put(name, template.fill(values)));
    }
}
