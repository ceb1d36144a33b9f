package dev.proofload.settings;

import java.util.function.Function;

/** An element's fields, as a run or a panel's preview has them. */
public interface Settings {

    /** Throws {@link BadInputException} when the field's text cannot be used. */
    <T> T get(Field<T> field);

    /** Parses the text that each field is given. The place leads the message for a text that cannot be used. */
    static Settings of(Function<Field<?>, String> text, Function<Field<?>, String> place) {
        return new Settings() {
            @Override
            public <T> T get(Field<T> field) {
                String given = text.apply(field);
                try {
                    return field.parse(given);
                } catch (BadInputException e) {
                    throw e.at(place.apply(field));
                }
            }
        };
    }
}
