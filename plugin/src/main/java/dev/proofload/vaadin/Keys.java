package dev.proofload.vaadin;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Replies;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Visibility;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A key with its modifiers, matched against the filter scripts in which the server describes shortcuts. */
public final class Keys {
    private static final List<String> EVENTS = List.of("keydown", "keypress", "keyup");
    private static final Pattern NAMES =
            Pattern.compile("\\[([^\\]]*)]\\.indexOf\\(event\\.(?:code|key)\\)|event\\.key ==+ ('[^']*')");
    private static final Pattern MODIFIER = Pattern.compile("(!?)event\\.getModifierState\\(['\"](\\w+)['\"]\\)");

    private static final Pattern OWNER = Pattern.compile("\\[(data-vaadin-shortcut-owner)~=\"([^\"]+)\"]");

    private final String key;
    private final String code;
    private final Set<String> modifiers;

    public Keys(String combination) {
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
        List<Node> listeners = listeners(ui, focus);
        for (Node node : listeners) {
            events(ui, node, focus, true).forEach((event, data) -> ui.fire(node, event, describe(data)));
        }
        return !listeners.isEmpty();
    }

    /** Those that hear the key, from the inside out. */
    public List<Node> listeners(Ui ui, @Nullable Node focus) {
        if (focus == null) {
            return foremost(ui);
        }
        List<Node> listeners = new ArrayList<>();
        for (Node at = focus; at != null; at = at.parent()) {
            Map<String, ObjectNode> heard = events(ui, at, focus, true);
            if (!heard.isEmpty()) {
                listeners.add(at);
            }
            if (heard.values().stream().anyMatch(Keys::stopsPropagation)) {
                break;
            }
        }
        return listeners;
    }

    /** A listener without a filter hears every key, but in a browser only while it has the focus. So shortcuts go first. */
    private List<Node> foremost(Ui ui) {
        Node root = ui.tree().root();
        List<Node> nodes = new ArrayList<>(List.of(root));
        nodes.addAll(root.descendants(new Visibility(root)::isReachable));
        for (boolean unfiltered : new boolean[] {false, true}) {
            for (int i = nodes.size() - 1; i >= 0; i--) {
                if (!events(ui, nodes.get(i), null, unfiltered).isEmpty()) {
                    return List.of(nodes.get(i));
                }
            }
        }
        return List.of();
    }

    /** The events that the node hears, each with the outcome of its filters. */
    private Map<String, ObjectNode> events(Ui ui, Node node, @Nullable Node focus, boolean unfiltered) {
        Map<String, ObjectNode> heard = new LinkedHashMap<>();
        for (String event : EVENTS) {
            if (!node.listensTo(event)) {
                continue;
            }
            ObjectNode data = Replies.object();
            boolean wanted = false;
            for (var entry : ui.tree().listener(node, event).properties()) {
                if (entry.getValue().asBoolean()) {
                    boolean passes = passes(entry.getKey()) && isInScope(ui, entry.getKey(), focus);
                    data.put(entry.getKey(), passes);
                    wanted |= passes;
                }
            }
            if (wanted || (unfiltered && data.isEmpty())) {
                heard.put(event, data);
            }
        }
        return heard;
    }

    private static boolean stopsPropagation(ObjectNode filters) {
        return filters.properties().stream()
                .anyMatch(filter ->
                        filter.getValue().asBoolean() && filter.getKey().contains("stopPropagation"));
    }

    /** In Vaadin 25.3 a shortcut works only in the dialog, or on the page, that holds its owner. */
    private static boolean isInScope(Ui ui, String filter, @Nullable Node focus) {
        Matcher mark = OWNER.matcher(filter);
        if (!mark.find()) {
            return true;
        }
        Node root = ui.tree().root();
        return root.descendants(node -> node.attribute(mark.group(1)).contains(mark.group(2))).stream()
                .allMatch(owner -> focus == null
                        ? new Visibility(root).cover(owner) == null
                        : Objects.equals(owner.closest(Kind.DIALOG::includes), focus.closest(Kind.DIALOG::includes)));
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
