package dev.proofload.settings.template;

import dev.proofload.settings.BadInputException;
import java.util.Map;

/** One user's values for placeholders. */
public interface Variables {
    /** Throws {@link BadInputException} for a variable that is not defined. */
    String valueOf(Placeholder placeholder);

    static Variables of(Map<String, String> values) {
        return placeholder -> {
            String value = values.get(placeholder.expression());
            if (value == null) {
                throw undefined(placeholder.expression());
            }
            return value;
        };
    }

    static BadInputException undefined(String name) {
        return new BadInputException(
                "${" + name + "} is not defined. Make it a parameter or a column of data, or keep it"
                        + " in an earlier step. For the text itself, write \\${" + name + "}.");
    }
}
