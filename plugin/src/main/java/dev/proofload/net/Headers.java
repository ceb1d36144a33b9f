package dev.proofload.net;

import dev.proofload.settings.HttpText;
import dev.proofload.settings.Parsers;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.BiConsumer;
import org.jetbrains.annotations.Nullable;

/**
 * Headers in their order, with names in any letter case. They are kept as lines and taken apart only when asked,
 * since most of a reply's headers are never read. Immutable.
 */
public final class Headers {
    public static final Headers NONE = new Headers(new String[0]);

    private final String[] lines;

    private Headers(String[] lines) {
        this.lines = lines;
    }

    /** Names and values in turn. A line break in a value becomes a space, and a bad name is bad input. */
    public static Headers of(String... namesAndValues) {
        String[] lines = new String[namesAndValues.length / 2];
        for (int at = 0; at < lines.length; at++) {
            lines[at] = line(namesAndValues[2 * at], namesAndValues[2 * at + 1]);
        }
        return new Headers(lines);
    }

    public static Headers of(List<HttpText.Header> headers) {
        String[] lines = new String[headers.size()];
        Arrays.setAll(lines, at -> line(headers.get(at).name(), headers.get(at).value()));
        return new Headers(lines);
    }

    /** Lines as a server sent them, each with a colon right after its name. */
    public static Headers received(List<String> lines) {
        return new Headers(lines.toArray(new String[0]));
    }

    /** The value of an {@code Authorization} or {@code Proxy-Authorization} header. */
    public static String basicLogin(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
    }

    /** Adds one, beside any of that name. */
    public Headers plus(String name, String value) {
        String[] more = Arrays.copyOf(lines, lines.length + 1);
        more[lines.length] = line(name, value);
        return new Headers(more);
    }

    /** Sets one, in place of any of that name. */
    public Headers with(String name, String value) {
        return without(name).plus(name, value);
    }

    /** The others win over these, name by name. */
    public Headers with(Headers others) {
        Headers kept = this;
        for (int at = 0; at < others.size() && kept.size() > 0; at++) {
            kept = kept.without(others.name(at));
        }
        String[] all = Arrays.copyOf(kept.lines, kept.size() + others.size());
        System.arraycopy(others.lines, 0, all, kept.size(), others.size());
        return new Headers(all);
    }

    public Headers without(String name) {
        return has(name)
                ? new Headers(Arrays.stream(lines)
                        .filter(line -> !isNamed(line, name))
                        .toArray(String[]::new))
                : this;
    }

    public boolean has(String name) {
        return indexOf(name, 0) >= 0;
    }

    public @Nullable String first(String name) {
        int at = indexOf(name, 0);
        return at < 0 ? null : value(at);
    }

    public List<String> all(String name) {
        int at = indexOf(name, 0);
        if (at < 0) {
            return List.of();
        }
        List<String> values = new ArrayList<>(2);
        for (; at >= 0; at = indexOf(name, at + 1)) {
            values.add(value(at));
        }
        return values;
    }

    /** Whether a header that is a list, such as {@code Connection}, has this member. */
    public boolean lists(String name, String member) {
        for (int at = indexOf(name, 0); at >= 0; at = indexOf(name, at + 1)) {
            String value = value(at);
            for (int from = 0; from < value.length(); ) {
                int comma = value.indexOf(',', from);
                int end = comma < 0 ? value.length() : comma;
                if (value.substring(from, end).trim().equalsIgnoreCase(member)) {
                    return true;
                }
                from = end + 1;
            }
        }
        return false;
    }

    public int size() {
        return lines.length;
    }

    /** The bytes that they take in HTTP/1.1. */
    public int length() {
        int length = 0;
        for (String line : lines) {
            length += line.length() + 2;
        }
        return length;
    }

    public String name(int index) {
        return lines[index].substring(0, lines[index].indexOf(':'));
    }

    public String value(int index) {
        String line = lines[index];
        int from = line.indexOf(':') + 1;
        return line.substring(line.startsWith(" ", from) ? from + 1 : from).trim();
    }

    public void forEach(BiConsumer<String, String> nameAndValue) {
        for (int at = 0; at < lines.length; at++) {
            nameAndValue.accept(name(at), value(at));
        }
    }

    public StringBuilder appendTo(StringBuilder text, String afterEach) {
        for (String line : lines) {
            text.append(line).append(afterEach);
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Headers headers && Arrays.equals(lines, headers.lines);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(lines);
    }

    /** Each on a line of its own, secrets included. */
    @Override
    public String toString() {
        return appendTo(new StringBuilder(), "\n").toString();
    }

    /** Whether it can be a header's name or a method. */
    static boolean isToken(String text) {
        for (int at = 0; at < text.length(); at++) {
            char each = text.charAt(at);
            if (each <= ' ' || each > '~' || each == ':') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private int indexOf(String name, int from) {
        for (int at = from; at < lines.length; at++) {
            if (isNamed(lines[at], name)) {
                return at;
            }
        }
        return -1;
    }

    private static boolean isNamed(String line, String name) {
        int length = name.length();
        return line.length() > length
                && line.charAt(length) == ':'
                && (line.startsWith(name) || line.regionMatches(true, 0, name, 0, length));
    }

    private static String line(String name, String value) {
        if (!isToken(name)) {
            throw Parsers.unexpected(name, "a header's name, such as Accept");
        }
        return name.concat(": ")
                .concat(value.replace('\r', ' ').replace('\n', ' ').replace('\0', ' '));
    }
}
