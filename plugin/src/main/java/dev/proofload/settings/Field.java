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
        String missingText) {

    /** How a panel lets the value be edited. Every editor also takes a {@code ${variable}}. */
    public enum Editor {
        LINE,
        LINES,
        CHOICE,
        FILE
    }

    /** The field matters only while another field has one of these values. */
    public record Visibility(Field<?> other, List<String> values) {}

    public static <T> Field<T> of(
            String key, String label, String help, String defaultText, Function<String, T> parser) {
        return new Field<>(key, label, help, defaultText, parser, Editor.LINE, List.of(), "", "", null, defaultText);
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
                key, label, help, defaultText, parser, Editor.CHOICE, texts, parameter, group, visibility, missingText);
    }

    public Field<T> editedAs(Editor other) {
        return new Field<>(
                key, label, help, defaultText, parser, other, choices, parameter, group, visibility, missingText);
    }

    public Field<T> following(String name) {
        return new Field<>(
                key, label, help, defaultText, parser, editor, choices, name, group, visibility, missingText);
    }

    public Field<T> under(String heading) {
        return new Field<>(
                key, label, help, defaultText, parser, editor, choices, parameter, heading, visibility, missingText);
    }

    public Field<T> shownWhen(Field<?> other, List<?> values) {
        Visibility when =
                new Visibility(other, values.stream().map(String::valueOf).toList());
        return new Field<>(key, label, help, defaultText, parser, editor, choices, parameter, group, when, missingText);
    }

    /** For a default that stored plans must not get: they keep this one, and a new element stores its own. */
    public Field<T> whenMissing(String text) {
        return new Field<>(key, label, help, defaultText, parser, editor, choices, parameter, group, visibility, text);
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
        return parameter.isEmpty() ? text : "${__P(" + parameter + "," + text.replace(",", "\\,") + ")}";
    }

    public T parse(String text) {
        return parser.apply(text);
    }
}
