package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The part of a grid's or combo box's data that the server last sent, by position. */
public final class Items {
    private final NavigableMap<Integer, JsonNode> loaded = new TreeMap<>();
    private final Set<String> selectedKeys = new HashSet<>();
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

    void replaceByKey(JsonNode rows) {
        for (JsonNode row : rows) {
            loaded.replaceAll((index, old) -> old.path("key").equals(row.path("key")) ? row : old);
        }
    }

    void clear(int start, int length) {
        int end = (int) Math.min(Integer.MAX_VALUE, (long) start + Math.max(0, length));
        SortedMap<Integer, JsonNode> range = loaded.subMap(start, end);
        range.values().forEach(row -> selectedKeys.remove(row.path("key").asText()));
        range.clear();
    }

    private void store(int index, JsonNode row) {
        loaded.put(index, row);
        if (row.path("selected").asBoolean()) {
            selectedKeys.add(row.path("key").asText());
        }
    }
}
