package dev.proofload.vaadin.browser;

import java.util.List;

/**
 * One thing that a script does when it runs.
 *
 * @param receiver what stands before the name, without {@code window.}, such as {@code this.$connector}
 * @param values the arguments or the assigned value, flattened: each is {@code $n}, {@code this} or a literal as it is
 *     written, and {@link #COMPUTED} for anything else
 * @param description without the values, which may be secret
 */
public record Operation(Type type, String receiver, String name, List<String> values, String path, String description) {
    public static final String COMPUTED = "?";

    public enum Type {
        CALL,
        ASSIGN,
        APPEND,
        /** A result that involves no call, such as {@code return location.href}. */
        READ
    }

    /** Every user runs the same operations, so their texts are put together once. */
    public Operation(Type type, String receiver, String name, List<String> values) {
        this(type, receiver, name, values, path(receiver, name), describe(type, path(receiver, name)));
    }

    @Override
    public String toString() {
        return description;
    }

    private static String path(String receiver, String name) {
        return receiver.isEmpty() ? name : receiver + "." + name;
    }

    private static String describe(Type type, String path) {
        return switch (type) {
            case CALL -> path + "()";
            case ASSIGN -> path + " = ...";
            case APPEND -> path + " += ...";
            case READ -> "return " + path;
        };
    }
}
