package dev.proofload.vaadin.browser;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What outlives a page: the window's name and size, its history and its storage. For one thread. */
public final class BrowserWindow {
    /** A desktop's, since some views show less in a narrow window. */
    public static final int WIDTH = 1920;

    public static final int HEIGHT = 1080;
    private static final int MOST_STORED = 1000;

    private final String name;
    private final History history = new History();
    private final Map<String, String> stored = new HashMap<>(0);
    private int scriptedSteps;

    public BrowserWindow(String name) {
        this.name = name;
    }

    public History history() {
        return history;
    }

    public void noteScriptedMove(int steps) {
        scriptedSteps = steps;
    }

    /** How far a script has asked to move through the history since the last call; 0 if none has. */
    public int takeScriptedMove() {
        int steps = scriptedSteps;
        scriptedSteps = 0;
        return steps;
    }

    /** {@code storage} is {@code localStorage} or {@code sessionStorage}. */
    public @Nullable String getItem(String storage, String key) {
        return stored.get(storage + " " + key);
    }

    /** Null removes the item. A full storage takes no new key, as in a browser. */
    public void setItem(String storage, String key, @Nullable String value) {
        stored.compute(storage + " " + key, (same, old) -> old == null && stored.size() >= MOST_STORED ? null : value);
    }

    public void clear(String storage) {
        stored.keySet().removeIf(key -> key.startsWith(storage + " "));
    }

    /** What Vaadin's {@code ExtendedClientDetails} is made of. Every value is a string. */
    public ObjectNode details() {
        ObjectNode details = JsonNodeFactory.instance.objectNode();
        for (String area : List.of("v-s", "v-w", "v-b")) {
            details.put(area + "w", Integer.toString(WIDTH)).put(area + "h", Integer.toString(HEIGHT));
        }
        return details.put("v-curdate", Long.toString(System.currentTimeMillis()))
                .put("v-tzo", "0")
                .put("v-rtzo", "0")
                .put("v-tzid", "UTC")
                .put("v-wn", name)
                .put("v-td", "false")
                .put("v-pr", "1");
    }

    /**
     * The details as the end of the init request's query. That request comes before the version is known, so it has both
     * forms: one JSON value up to Vaadin 25.2.0, and single parameters after it. Vaadin 24 reads neither.
     */
    public String detailsAsQuery() {
        StringJoiner json = new StringJoiner("%2C", "&v-browserDetails=%7B", "%7D");
        StringBuilder singles = new StringBuilder();
        for (Map.Entry<String, JsonNode> each : details().properties()) {
            // No name or value has a character that JSON or a URL would escape.
            json.add("%22" + each.getKey() + "%22%3A%22" + each.getValue().asText() + "%22");
            singles.append('&')
                    .append(each.getKey())
                    .append('=')
                    .append(each.getValue().asText());
        }
        return json + singles.toString();
    }
}
