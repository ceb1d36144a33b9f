package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The part of a grid's or combo box's data that the server last sent, by position. In a tree grid of Vaadin 24 these are
 * the top rows, and each expanded row has a branch of its own; Vaadin 25 sends a tree as one list.
 */
public final class Items {
    private final NavigableMap<Integer, JsonNode> loaded = new TreeMap<>();
    private final Set<String> selectedKeys = new HashSet<>();
    private final Map<String, Items> branches = new HashMap<>();
    private final Map<String, Integer> editors = new HashMap<>();
    private int requested;
    private int size;
    private String filter = "";
    private String selectionMode = "SINGLE";

    /** The server's count, which is a guess until the end is fetched when the app has no count query. */
    public int size() {
        return size;
    }

    public SortedMap<Integer, JsonNode> loaded() {
        return Collections.unmodifiableSortedMap(loaded.headMap(size));
    }

    /** The loaded items from top to bottom, with the rows under those that are expanded. */
    public List<JsonNode> shown() {
        List<JsonNode> shown = new ArrayList<>();
        Set<String> opened = new HashSet<>();
        loaded.headMap(size).values().forEach(item -> collect(item, shown, opened));
        return shown;
    }

    public List<JsonNode> withBranch(JsonNode item) {
        List<JsonNode> shown = new ArrayList<>();
        collect(item, shown, new HashSet<>());
        return shown;
    }

    private void collect(JsonNode item, List<JsonNode> shown, Set<String> opened) {
        shown.add(item);
        Items branch = branches.isEmpty() ? null : branches.get(keyOf(item));
        if (branch != null && opened.add(keyOf(item))) {
            branch.loaded().values().forEach(child -> collect(child, shown, opened));
        }
    }

    public boolean hasBranches() {
        return !branches.isEmpty();
    }

    public boolean isExpanded(String key) {
        return branches.containsKey(key)
                || loaded.values().stream()
                        .anyMatch(row -> keyOf(row).equals(key)
                                && row.has("level")
                                && row.path("expanded").asBoolean());
    }

    /** The rows under the one with this key, which is expanded from now on. */
    Items branch(String key) {
        return branches.computeIfAbsent(key, absent -> new Items());
    }

    void collapse(String key) {
        branches.remove(key);
    }

    /** How many rows to ask for under each shown row that lacks some of its first {@code wanted}. Each is named once. */
    Map<String, Integer> takeMissingChildren(int wanted) {
        Map<String, Integer> missing = new LinkedHashMap<>();
        for (JsonNode row : branches.isEmpty() ? List.<JsonNode>of() : shown()) {
            Items branch = branches.get(keyOf(row));
            if (branch != null) {
                int count = branch.requested == 0 ? wanted : Math.min(wanted, branch.size);
                if (count > branch.requested) {
                    branch.requested = count;
                    missing.put(keyOf(row), count);
                }
            }
        }
        return missing;
    }

    public String filter() {
        return filter;
    }

    public boolean isMultiSelect() {
        return selectionMode.equals("MULTI");
    }

    public boolean isSelectable() {
        return !selectionMode.equals("NONE");
    }

    public boolean isSelected(String key) {
        return selectedKeys.contains(key);
    }

    public void setSelected(String key, boolean selected) {
        if (!selected) {
            selectedKeys.remove(key);
            return;
        }
        if (!isMultiSelect()) {
            selectedKeys.clear();
        }
        selectedKeys.add(key);
    }

    /** Forgets what lies outside a range about to be requested. The server does not send the rest again. */
    void narrowTo(int start, int length, String newFilter) {
        if (!filter.equals(newFilter)) {
            filter = newFilter;
            loaded.clear();
        }
        clear(0, start);
        clear(start + length, Integer.MAX_VALUE);
    }

    void setSize(int size) {
        this.size = Math.max(0, size);
    }

    void setSelectionMode(String mode) {
        selectionMode = mode;
    }

    void deselectAll() {
        selectedKeys.clear();
    }

    void set(int start, JsonNode rows) {
        clear(start, rows.size());
        for (int i = 0; i < rows.size(); i++) {
            store(start + i, rows.path(i));
        }
    }

    /** Takes rows of a tree grid of Vaadin 24, at the top or under the row with this key. */
    void setTreeRows(@Nullable String parentKey, int start, JsonNode rows) {
        (parentKey == null ? this : branch(parentKey)).set(start, rows);
        for (JsonNode row : rows) {
            setSelectedIfMarked(row);
            if (row.path("expanded").asBoolean()) {
                branch(keyOf(row));
            }
        }
    }

    /** The nodes that a grid's editor has used, each with whether a loaded row shows it now. */
    Map<Integer, Boolean> editorNodes() {
        Set<Integer> inUse = new HashSet<>();
        for (JsonNode row : shown()) {
            if (row.path("_editing").asBoolean()) {
                row.properties().stream()
                        .filter(cell -> cell.getKey().endsWith("_editor"))
                        .forEach(cell -> {
                            editors.put(cell.getKey(), cell.getValue().asInt());
                            inUse.add(cell.getValue().asInt());
                        });
            }
        }
        Map<Integer, Boolean> nodes = new HashMap<>();
        editors.values().forEach(id -> nodes.put(id, inUse.contains(id)));
        return nodes;
    }

    /** Releases the branches of rows that are gone. */
    void dropLostBranches() {
        if (!branches.isEmpty()) {
            branches.keySet().retainAll(shown().stream().map(Items::keyOf).collect(Collectors.toSet()));
        }
    }

    void replaceByKey(JsonNode rows) {
        branches.values().forEach(branch -> branch.replaceByKey(rows));
        for (JsonNode row : rows) {
            loaded.replaceAll((index, old) -> old.path("key").equals(row.path("key")) ? row : old);
        }
    }

    void clear(int start, int length) {
        int end = (int) Math.min(Integer.MAX_VALUE, (long) start + Math.max(0, length));
        SortedMap<Integer, JsonNode> range = loaded.subMap(start, end);
        if (!selectedKeys.isEmpty()) {
            range.values().forEach(row -> selectedKeys.remove(keyOf(row)));
        }
        range.clear();
    }

    private void store(int index, JsonNode row) {
        loaded.put(index, row);
        setSelectedIfMarked(row);
    }

    private static String keyOf(JsonNode row) {
        return row.path("key").asText();
    }

    private void setSelectedIfMarked(JsonNode row) {
        if (row.path("selected").asBoolean()) {
            selectedKeys.add(row.path("key").asText());
        }
    }
}
