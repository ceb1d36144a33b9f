package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A key with its modifiers, matched against the filter scripts in which the server describes shortcuts. */
final class Keys {
    private static final List<String> EVENTS = List.of("keydown", "keypress", "keyup");
    private static final Pattern NAMES =
            Pattern.compile("\\[([^\\]]*)]\\.indexOf\\(event\\.(?:code|key)\\)|event\\.key ==+ ('[^']*')");
    private static final Pattern MODIFIER = Pattern.compile("(!?)event\\.getModifierState\\(['\"](\\w+)['\"]\\)");

    private final String key;
    private final String code;
    private final Set<String> modifiers;

    Keys(String combination) {
        List<String> parts = Arrays.asList(combination.strip().split("\\s*\\+\\s*(?=.)", -1));
        key = parts.get(parts.size() - 1);
        String prefix = key.matches("[0-9]") ? "Digit" : "Key";
        code = key.matches("\\w") ? prefix + key.toUpperCase(Locale.ROOT) : key;
        modifiers = parts.subList(0, parts.size() - 1).stream()
                .map(name -> name.toLowerCase(Locale.ROOT).replace("ctrl", "control"))
                .collect(Collectors.toSet());
    }

    /** Queues the key for the listeners around the focus, or with no focus for the foremost one; false if none. */
    boolean press(Ui ui, @Nullable Node focus) {
        boolean heard = false;
        for (Node at = focus; at != null; at = at.parent()) {
            heard |= fire(ui, at, true);
        }
        if (focus != null) {
            return heard;
        }
        Node root = ui.tree().root();
        List<Node> nodes = new ArrayList<>(List.of(root));
        nodes.addAll(root.descendants(new Visibility(root)::isReachable));
        // A listener without a filter hears every key, but in a browser only while it has the focus. So shortcuts go
        // first.
        for (boolean unfiltered : new boolean[] {false, true}) {
            for (int i = nodes.size() - 1; i >= 0 && !heard; i--) {
                heard = fire(ui, nodes.get(i), unfiltered);
            }
        }
        return heard;
    }

    private boolean fire(Ui ui, Node node, boolean unfiltered) {
        boolean heard = false;
        for (String event : EVENTS) {
            ObjectNode data = Replies.object();
            boolean wanted = false;
            for (var entry : ui.tree().listener(node, event).properties()) {
                if (entry.getValue().asBoolean()) {
                    boolean passes = passes(entry.getKey());
                    data.put(entry.getKey(), passes);
                    wanted |= passes;
                }
            }
            if (wanted || (unfiltered && data.isEmpty())) {
                heard |= ui.fire(node, event, describe(data));
            }
        }
        return heard;
    }

    private ObjectNode describe(ObjectNode data) {
        return data.put("event.key", key)
                .put("event.code", code)
                .put("event.location", 0)
                .put("event.repeat", false)
                .put("event.isComposing", false)
                .put("event.ctrlKey", modifiers.contains("control"))
                .put("event.shiftKey", modifiers.contains("shift"))
                .put("event.altKey", modifiers.contains("alt"))
                .put("event.metaKey", modifiers.contains("meta"));
    }

    private boolean passes(String filter) {
        Matcher modifier = MODIFIER.matcher(filter);
        while (modifier.find()) {
            if (modifiers.contains(modifier.group(2).toLowerCase(Locale.ROOT))
                    != modifier.group(1).isEmpty()) {
                return false;
            }
        }
        return NAMES.matcher(filter)
                .results()
                .map(names -> names.group().toLowerCase(Locale.ROOT).replace('"', '\''))
                .anyMatch(names -> names.contains(quoted(key)) || names.contains(quoted(code)));
    }

    private static String quoted(String name) {
        return "'" + name.toLowerCase(Locale.ROOT) + "'";
    }
}
