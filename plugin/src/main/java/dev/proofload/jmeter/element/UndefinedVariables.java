package dev.proofload.jmeter.element;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.template.Variables;
import java.util.regex.Matcher;
import org.apache.jmeter.threads.JMeterContext;
import org.apache.jmeter.threads.JMeterContextService;
import org.apache.jmeter.threads.JMeterVariables;

/** JMeter leaves a variable or function that it does not know in the text. In a strict plan that is an error. */
public final class UndefinedVariables {
    /** The plan's variable that makes it strict, when it is {@code true}. */
    public static final String STRICT = "proofload.strict";

    private UndefinedVariables() {}

    /** False before there are users, since a variable may yet be set. */
    static boolean areErrors() {
        JMeterContext context = JMeterContextService.getContext();
        return context.getThread() != null
                && context.getVariables() != null
                && StrictPlan.isStrict(context.getVariables());
    }

    /** Throws {@link BadInputException}. It goes by what was written, since a variable's value may hold any text. */
    public static void refuse(String written, String evaluated) {
        JMeterVariables variables = JMeterContextService.getContext().getVariables();
        for (Matcher use = Expressions.USE.matcher(written); use.find(); ) {
            String name = use.group(1);
            if (name.startsWith("__") && evaluated.contains(use.group().replace("\\", ""))) {
                throw new BadInputException(name + " is not one of JMeter's functions.");
            }
            if (!name.startsWith("__") && (variables == null || variables.getObject(name) == null)) {
                throw Variables.undefined(name);
            }
        }
    }
}
