package dev.proofload.stores.jmeter;

import dev.proofload.jmeter.binding.CurrentRun;
import dev.proofload.jmeter.element.FormConfig;
import dev.proofload.run.Run;
import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import dev.proofload.settings.Parsers;
import dev.proofload.stores.IdGenerator;
import java.util.List;
import java.util.Objects;
import org.apache.jmeter.processor.PreProcessor;
import org.apache.jmeter.threads.JMeterVariables;
import org.jspecify.annotations.Nullable;

/** Lets a parameter hold a URL or a body with placeholders, which a shell leaves alone. Each user has a copy. */
public final class TemplateFill extends FormConfig implements PreProcessor {
    public static final Field<List<String>> TEMPLATES = Field.of(
                    "templates",
                    "Templates to fill",
                    "Variables whose text has placeholders. {name} stands for the variable of that name, and {value} for ${writeValue}.",
                    "",
                    Parsers.list(Parsers.required("a variable's name")))
            .holding(Field.Structure.COMMAS);
    private static final Field<List<String>> NEEDS = Field.of(
                    "needs",
                    "Placeholders needed",
                    "Names that must occur in one of the templates before the load, or the run is refused.",
                    "",
                    Parsers.list(Parsers.required("a placeholder's name")))
            .holding(Field.Structure.COMMAS);
    public static final Form FORM = Form.of(
            "Proofload Template Fill",
            "Fills in placeholders such as {key} in a parameter's text, anew before each sample in its scope. The values are put in as they stand.",
            TEMPLATES,
            NEEDS);

    private static final long serialVersionUID = 1L;

    private transient @Nullable VariableTemplates templates;

    @Override
    public Form form() {
        return FORM;
    }

    /** A request that leaves out what its effects say it carries would be reported as the target's anomaly. */
    @Override
    public void check(Run run) {
        fields().checkKnown(FORM);
        for (String name : fields().get(NEEDS)) {
            if (!new VariableTemplates(this, TEMPLATES).uses(name)) {
                throw new BadInputException('"' + getName() + "\": found no {" + name + "} in "
                        + String.join(" or ", fields().get(TEMPLATES)) + ". Put it where the request carries that.");
            }
        }
    }

    @Override
    public void process() {
        try {
            if (templates == null) {
                templates = new VariableTemplates(this, TEMPLATES);
            }
            templates.fill(this::valueOf);
        } catch (BadInputException e) {
            CurrentRun.refuseAndEndUser(e);
        }
    }

    /** Other braces stay, as those of a GraphQL query must. */
    private String valueOf(String name) {
        JMeterVariables variables = getThreadContext().getVariables();
        return Objects.requireNonNullElse(
                variables.get(name.equals("value") ? IdGenerator.VALUE_VARIABLE : name), "{" + name + "}");
    }
}
