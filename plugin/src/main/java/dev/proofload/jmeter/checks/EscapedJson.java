package dev.proofload.jmeter.checks;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.jmeter.element.FormElement;
import dev.proofload.settings.Expressions;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.JsonTemplate;
import java.util.Optional;

/** A text field whose JSON gets its variables as an HTTP request's does, where the element asks for that. Immutable. */
public final class EscapedJson {
    public static final Field<Boolean> ESCAPE_VARIABLES = Field.flag(
                    "escapeVariables",
                    "Escape variables",
                    "A variable inside a JSON string stays one piece of text. Otherwise it is put in as it stands.",
                    true)
            .whenMissing("false");

    private final Field<String> written;

    public EscapedJson(Field<String> field) {
        written = field.asWritten().parsedBy(Parsers.text());
    }

    /** The text as it was written, if it starts as JSON does and has variables to escape. */
    public Optional<String> written(Settings fields) {
        return fields.get(ESCAPE_VARIABLES)
                ? Optional.of(fields.get(written).strip())
                        .filter(text -> (text.startsWith("{") || text.startsWith("[")) && Expressions.occurIn(text))
                : Optional.empty();
    }

    /** Empty when the field is to be read as JMeter reads it. Throws {@code BadInputException} for a text that is no JSON. */
    public Optional<JsonTemplate> template(FormElement element, Settings fields) {
        return written(fields).map(text -> FieldValues.at(element, written, () -> JsonTemplate.of(text)));
    }
}
