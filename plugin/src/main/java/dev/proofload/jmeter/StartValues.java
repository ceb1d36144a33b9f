package dev.proofload.jmeter;

import dev.proofload.settings.Field;
import dev.proofload.settings.Form;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jmeter.engine.util.CompoundVariable;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.JMeterProperty;

/** Checks, before any load, the fields whose values are settled by then: plain text, parameters, the plan's variables. */
public final class StartValues {
    /** Other functions may count, read a file or need a user, so they must not run early. */
    private static final Pattern OTHER_FUNCTION = Pattern.compile("\\$\\{__(?!P\\()");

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

    private static boolean isKnown(JMeterProperty property) {
        return !(property.getObjectValue() instanceof CompoundVariable function)
                || (!OTHER_FUNCTION.matcher(function.getRawParameters()).find()
                        && !property.getStringValue().contains("${"));
    }
}
