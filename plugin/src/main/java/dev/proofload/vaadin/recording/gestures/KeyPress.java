package dev.proofload.vaadin.recording.gestures;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the key, and the modifiers held with it, from a keyboard event. */
public final class KeyPress {
    private static final Pattern HELD = Pattern.compile("(?<!!)event\\.getModifierState\\(['\"](\\w+)['\"]\\)");
    private static final Pattern NAMED = Pattern.compile("\\['([^']+)'[^\\]]*]\\.indexOf|event\\.key ==+ '([^']+)'");
    private static final Map<String, String> FLAGS = Map.of(
            "event.ctrlKey", "Control", "event.shiftKey", "Shift", "event.altKey", "Alt", "event.metaKey", "Meta");

    private KeyPress() {}

    /** A modifier on its way down, or in a field, a key that writes or moves the cursor. */
    public static boolean isPartOfTyping(String keys, boolean inField) {
        return keys.matches("(.*\\+)?(Shift|Control|Alt|AltGraph|Meta|CapsLock)")
                || (inField
                        && keys.matches(
                                "(Shift\\+)?(.|Space|Dead|Backspace|Delete|Tab|Home|End|Arrow(Left|Right))|(Control|Meta)\\+[acvxz]"));
    }

    /** As the action press takes it; empty when the event does not say. */
    public static String of(JsonNode data) {
        Set<String> modifiers = new TreeSet<>();
        String key = data.path("event.key").asText("");
        for (Map.Entry<String, JsonNode> entry : data.properties()) {
            if (entry.getValue().isBoolean() && entry.getValue().asBoolean()) {
                HELD.matcher(entry.getKey()).results().forEach(held -> modifiers.add(held.group(1)));
                Optional.ofNullable(FLAGS.get(entry.getKey())).ifPresent(modifiers::add);
                Matcher named = NAMED.matcher(entry.getKey());
                if (named.find()) {
                    key = Objects.requireNonNullElse(named.group(1), named.group(2))
                            .replaceFirst("^(Key|Digit)(?=.$)", "");
                }
            }
        }
        return key.isEmpty()
                ? ""
                : Stream.concat(modifiers.stream(), Stream.of(key.replace(" ", "Space")))
                        .collect(Collectors.joining("+"));
    }
}
