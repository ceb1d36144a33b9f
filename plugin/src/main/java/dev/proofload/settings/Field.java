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
        @Nullable Visibility visibility) {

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
        return new Field<>(key, label, help, defaultText, parser, Editor.LINE, List.of(), "", "", null);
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
        return new Field<>(key, label, help, defaultText, parser, Editor.CHOICE, texts, parameter, group, visibility);
    }

    public Field<T> editedAs(Editor other) {
        return new Field<>(key, label, help, defaultText, parser, other, choices, parameter, group, visibility);
    }

    public Field<T> following(String name) {
        return new Field<>(key, label, help, defaultText, parser, editor, choices, name, group, visibility);
    }

    public Field<T> under(String heading) {
        return new Field<>(key, label, help, defaultText, parser, editor, choices, parameter, heading, visibility);
    }

    public Field<T> shownWhen(Field<?> other, List<?> values) {
        Visibility when =
                new Visibility(other, values.stream().map(String::valueOf).toList());
        return new Field<>(key, label, help, defaultText, parser, editor, choices, parameter, group, when);
    }

    /** What a new element holds, and what an element that lacks the property behaves as. */
    public String initialText() {
        return parameter.isEmpty() ? defaultText : "${__P(" + parameter + "," + defaultText.replace(",", "\\,") + ")}";
    }

    public T parse(String text) {
        return parser.apply(text);
    }
}
