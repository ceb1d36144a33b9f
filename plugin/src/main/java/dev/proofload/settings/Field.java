package dev.proofload.settings;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One setting of an element. It drives the panel, the parsing and the reference page. Immutable.
 *
 * @param key the property's name in a {@code .jmx}, which can never change
 * @param parameter the {@code -J} name that the field follows until someone types over it, or empty
 * @param group the heading under which the panel shows it, or empty
 * @param missingText the default of a plan that was saved without the field
 * @param syntax how the field is written in a YAML plan, and what its parser is given
 */
public record Field<T>(
        String key,
        String label,
        String help,
        String defaultText,
        Function<String, T> parser,
        Editor editor,
        List<String> choices,
        String parameter,
        String group,
        @Nullable Visibility visibility,
        String missingText,
        Syntax syntax) {

    /** How a panel lets the value be edited. Every editor also takes a {@code ${variable}}. */
    public enum Editor {
        LINE,
        LINES,
        CHOICE,
        FILE
    }

    /** What the field's text is made of, and so what a YAML plan may give in its place. */
    public enum Structure {
        TEXT,
        /** Items split by commas. */
        COMMAS,
        /** Items, one a line. */
        LINES,
        /** Lines of {@code name: value}, where either may be quoted as in JSON. A list of values repeats the name. */
        MAP,
        /** As {@link #MAP}, but a list or a map as a value stands for its JSON. */
        MAP_OF_JSON,
        /** As {@link #MAP}, but quotes are part of the value. */
        HEADERS,
        /** Lines of {@code name: text}, or {@code name: text | value}. Each is a map of the name, and of {@code value}. */
        NAMED_LINES,
        JSON;

        public boolean isMap() {
            return this == MAP || this == MAP_OF_JSON || this == HEADERS;
        }
    }

    /**
     * How the field is written.
     *
     * @param path the key in a YAML plan, with a dot between nested keys
     * @param keyOf set for a choice whose option is itself the key of this other field, as in {@code post: /notes}
     * @param asWritten whether the parser gets the text with its {@code ${...}} in place, to be filled in later
     */
    public record Syntax(
            String path, Structure structure, @Nullable Field<?> keyOf, boolean asWritten) {}

    /** The field matters only while another field has one of these values. */
    public record Visibility(Field<?> other, List<String> values) {}

    public static <T> Field<T> of(
            String key, String label, String help, String defaultText, Function<String, T> parser) {
        return new Field<>(
                key,
                label,
                help,
                defaultText,
                parser,
                Editor.LINE,
                List.of(),
                "",
                "",
                null,
                defaultText,
                new Syntax(key, Structure.TEXT, null, false));
    }

    public static Field<String> text(String key, String label, String help, String defaultText) {
        return of(key, label, help, defaultText, Parsers.text());
    }

    /** One of the options, stored as its {@code toString()}. */
    public static <T> Field<T> choice(String key, String label, String help, T defaultOption, List<T> options) {
        return of(key, label, help, String.valueOf(defaultOption), Parsers.oneOf(options))
                .offering(options);
    }

    public static Field<Boolean> flag(String key, String label, String help, boolean defaultValue) {
        return choice(key, label, help, defaultValue, List.of(true, false));
    }

    public Field<T> offering(List<?> options) {
        List<String> texts = options.stream().map(String::valueOf).toList();
        return new Field<>(
                key,
                label,
                help,
                defaultText,
                parser,
                Editor.CHOICE,
                texts,
                parameter,
                group,
                visibility,
                missingText,
                syntax);
    }

    /** For a field that another element shares, and uses in its own way. */
    public Field<T> explained(String otherHelp) {
        return new Field<>(
                key,
                label,
                otherHelp,
                defaultText,
                parser,
                editor,
                choices,
                parameter,
                group,
                visibility,
                missingText,
                syntax);
    }

    public Field<T> editedAs(Editor other) {
        return new Field<>(
                key,
                label,
                help,
                defaultText,
                parser,
                other,
                choices,
                parameter,
                group,
                visibility,
                missingText,
                syntax);
    }

    public Field<T> following(String name) {
        return new Field<>(
                key, label, help, defaultText, parser, editor, choices, name, group, visibility, missingText, syntax);
    }

    public Field<T> under(String heading) {
        return new Field<>(
                key,
                label,
                help,
                defaultText,
                parser,
                editor,
                choices,
                parameter,
                heading,
                visibility,
                missingText,
                syntax);
    }

    public Field<T> shownWhen(Field<?> other, List<?> values) {
        Visibility when =
                new Visibility(other, values.stream().map(String::valueOf).toList());
        return new Field<>(
                key, label, help, defaultText, parser, editor, choices, parameter, group, when, missingText, syntax);
    }

    /** For a default that stored plans must not get: they keep this one, and a new element stores its own. */
    public Field<T> whenMissing(String text) {
        return new Field<>(
                key, label, help, defaultText, parser, editor, choices, parameter, group, visibility, text, syntax);
    }

    /** Gives the field another key in YAML plans than its property's name, such as {@code expect.status}. */
    public Field<T> spelt(String path) {
        return with(new Syntax(path, syntax.structure, syntax.keyOf, syntax.asWritten));
    }

    public Field<T> holding(Structure structure) {
        return with(new Syntax(syntax.path, structure, syntax.keyOf, syntax.asWritten));
    }

    public Field<T> keyOf(Field<?> value) {
        return with(new Syntax(syntax.path, syntax.structure, value, syntax.asWritten));
    }

    /** The text is parsed before its variables are filled in, so that no variable's value can change its meaning. */
    public Field<T> asWritten() {
        return with(new Syntax(syntax.path, syntax.structure, syntax.keyOf, true));
    }

    /** Another reading of the same property. */
    public <U> Field<U> parsedBy(Function<String, U> other) {
        return new Field<>(
                key,
                label,
                help,
                defaultText,
                other,
                editor,
                choices,
                parameter,
                group,
                visibility,
                missingText,
                syntax);
    }

    public boolean isAsWritten() {
        return syntax.asWritten;
    }

    private Field<T> with(Syntax other) {
        return new Field<>(
                key,
                label,
                help,
                defaultText,
                parser,
                editor,
                choices,
                parameter,
                group,
                visibility,
                missingText,
                other);
    }

    /** What a new element holds. */
    public String initialText() {
        return withParameter(defaultText);
    }

    /** What an element that lacks the property behaves as. */
    public String impliedText() {
        return withParameter(missingText);
    }

    private String withParameter(String text) {
        return parameter.isEmpty() ? text : Expressions.parameter(parameter, text);
    }

    public T parse(String text) {
        return parser.apply(text);
    }
}
