package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The fields of an object in a reply, which cannot be changed. Like objects share one list of names, and short texts lie
 * in one string, so that a grid's row takes a fifth of the memory of Jackson's own map.
 */
final class PackedFields extends AbstractMap<String, JsonNode> {
    /** A greater length would take the string from one byte a character to two. */
    static final int LONGEST_TEXT = 255;

    private final String[] names;

    /** For each field, one character that gives the length of its text, and then the text. */
    private final String texts;

    /** For each field, its value if that is not in {@link #texts}. Null when all are. */
    private final @Nullable JsonNode @Nullable [] others;

    PackedFields(String[] names, String texts, @Nullable JsonNode @Nullable [] others) {
        this.names = names;
        this.texts = texts;
        this.others = others;
    }

    @Override
    public int size() {
        return names.length;
    }

    @Override
    public @Nullable JsonNode get(Object name) {
        int hash = name.hashCode();
        for (int index = 0; index < names.length; index++) {
            if (names[index].hashCode() == hash && names[index].equals(name)) {
                JsonNode other = others == null ? null : others[index];
                return other == null ? text(startOf(index)) : other;
            }
        }
        return null;
    }

    @Override
    public Set<Map.Entry<String, JsonNode>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return names.length;
            }

            @Override
            public Iterator<Map.Entry<String, JsonNode>> iterator() {
                List<Map.Entry<String, JsonNode>> fields = new ArrayList<>(names.length);
                for (int index = 0, at = 0; index < names.length; index++, at = after(at)) {
                    JsonNode other = others == null ? null : others[index];
                    fields.add(Map.entry(names[index], other == null ? text(at) : other));
                }
                return Collections.unmodifiableList(fields).iterator();
            }
        };
    }

    private int after(int at) {
        return at + 1 + texts.charAt(at);
    }

    private int startOf(int index) {
        int at = 0;
        for (int passed = 0; passed < index; passed++) {
            at = after(at);
        }
        return at;
    }

    private JsonNode text(int at) {
        return TextNode.valueOf(texts.substring(at + 1, after(at)));
    }
}
