package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.proofload.vaadin.browser.History;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One loaded page's side of the protocol: its state tree, its counters and the calls waiting to go out. It does no I/O,
 * so messages can come from HTTP, from push or from a recording alike.
 */
public final class Ui {
    /** What stands for a password wherever one would be shown. */
    public static final String MASK = "********";

    /** Our own property on a Jmix timer that a script has started or stopped. */
    public static final String TIMER_RUNS = "#runs";

    /** Our own property on a popover: the id of the node that a script has made its target. */
    public static final String POPOVER_TARGET = "#target";

    /** Our own property on a context menu's target: the event that opens the menu. */
    public static final String MENU_OPENS_ON = "#opensOn";

    private static final int UNKNOWN_SCRIPTS_KEPT = 5;
    private static final int MAX_EARLY = 1000;

    private final NavigableMap<Integer, JsonNode> early = new TreeMap<>();
    private final StateTree tree = new StateTree();
    private final Location location;
    private final String csrfToken;
    private final List<ObjectNode> secretCalls = new ArrayList<>();
    private ArrayNode calls = Replies.array();
    private int syncId = -1;
    private int clientId;
    private int promises;
    private boolean outOfSync;
    private boolean expired;
    private @Nullable URI leavingFor;
    private @Nullable URI offeredFile;
    private boolean vaadin25;
    private boolean vaadin240;
    private List<String> unknownScripts = List.of();
    private Consumer<String> onUnknownScript = script -> {};
    private @Nullable Consumer<JsonNode> onDependency;

    /** A request's body, and the same with passwords masked. */
    record Message(String body, String shown) {}

    Ui(Location location, String csrfToken) {
        this.location = location;
        this.csrfToken = csrfToken;
    }

    public StateTree tree() {
        return tree;
    }

    /** Known from the first reply on. */
    public boolean isVaadin25() {
        return vaadin25;
    }

    public Location location() {
        return location;
    }

    /** Queues an event if the server listens to it. Expressions that {@code data} leaves out get neutral values. */
    public boolean fire(Node node, String event, ObjectNode data) {
        if (!node.listensTo(event)) {
            return false;
        }
        ObjectNode sent = Listeners.data(tree.listener(node, event), node, data);
        ObjectNode call = queue("event", node.id()).put("event", event);
        if (!sent.isEmpty()) {
            call.set("data", sent);
        }
        return true;
    }

    public boolean fire(Node node, String event) {
        return fire(node, event, Replies.object());
    }

    /** Queues a property's new value with the event that commits it; false if the server does not take it. */
    public boolean commit(Node node, String property, JsonNode value) {
        String event = committingEvent(node, property);
        if (event == null) {
            return false;
        }
        sync(node, property, value);
        return fire(node, event);
    }

    /** Changes a property that the browser owns, and tells the server if it wants to know. */
    public void set(Node node, String property, JsonNode value) {
        if (!commit(node, property, value)) {
            node.assume(property, value);
        }
    }

    /** Queues a property's new value alone. The server answers with an error if it does not take that property. */
    public void sync(Node node, String property, JsonNode value) {
        node.put(Node.PROPERTIES, property, value);
        ObjectNode call = queue("mSync", node.id()).put("feature", Node.PROPERTIES);
        call.put("property", property).set("value", value);
        if (isSecret(node)) {
            secretCalls.add(call);
        }
    }

    /** The event with which the server takes a property, if it takes it at all. */
    public @Nullable String committingEvent(Node node, String property) {
        for (String event : node.events()) {
            if (tree.listener(node, event).has("}" + property)) {
                return event;
            }
        }
        return null;
    }

    public static boolean isSecret(Node field) {
        return field.tag().contains("password") || field.setting("type").equals("password");
    }

    /** Queues a call of a server-side method; false if the node has none of that name. */
    public boolean callIfOffered(Node node, String method, @Nullable Object... arguments) {
        if (!node.offers(method)) {
            return false;
        }
        ObjectNode call = queue("publishedEventHandler", node.id()).put("templateEventMethodName", method);
        ArrayNode values = call.putArray("templateEventMethodArgs");
        for (Object argument : arguments) {
            values.addPOJO(argument);
        }
        call.put("promise", promises++);
        return true;
    }

    /** Queues a call of a return channel, given as it came in a script's arguments. */
    public void answer(JsonNode channel, ArrayNode arguments) {
        JsonNode address = channel.path(Replies.CHANNEL);
        if (address.isArray()) {
            queue("channel", address.path(0).asInt())
                    .put("channel", address.path(1).asInt())
                    .set("args", arguments);
        }
    }

    /** Queues a request for a grid's rows (no filter) or a combo box's options, and forgets all others. */
    public void requestItems(Node node, int start, int length, @Nullable String filter) {
        node.items().narrowTo(start, length, Objects.toString(filter, ""));
        String method = node.offers("setViewportRange") ? "setViewportRange" : "setRequestedRange";
        if (filter == null) {
            callIfOffered(node, method, start, length);
        } else {
            callIfOffered(node, method, start, length, filter);
        }
    }

    /** Queues a request for the first rows under each expanded row of a tree grid of Vaadin 24; false if none lack. */
    public boolean requestChildren(Node grid, int wanted) {
        ArrayNode ranges = Replies.array();
        grid.items()
                .takeMissingChildren(wanted)
                .forEach((key, count) -> ranges.addObject()
                        .put("parentKey", key)
                        .put("firstIndex", 0)
                        .put("size", count));
        return !ranges.isEmpty() && callIfOffered(grid, "setParentRequestedRanges", ranges);
    }

    /** Queues a move to another view of the app. The trigger is empty for a page load. */
    public void navigate(URI address, String trigger) {
        navigate(address, trigger, 0);
    }

    /** As a browser's {@code history.go}; false when the history has no such entry. */
    public boolean goInHistory(int steps) {
        History history = location.window().history();
        URI address = history.peek(steps);
        if (address != null && steps != 0 && history.isOfThisPage(steps)) {
            navigate(address, "history", steps);
        } else if (address != null) {
            history.go(steps);
            leaveFor(address);
        }
        return address != null;
    }

    private void navigate(URI address, String trigger, int stepsInHistory) {
        location.startNavigation(address, trigger.equals("link") || trigger.equals("client"), stepsInHistory);
        String route = location.rawRoute(address);
        String query = Objects.toString(address.getRawQuery(), "");
        ObjectNode state = Replies.object().put("idx", 0);
        ObjectNode data = Replies.object().put("route", route).put("query", query);
        data.put("appShellTitle", "").put("trigger", trigger).set("historyState", state);
        if (!fire(tree.root(), "ui-navigate", data) && !connectClient(route, query, state, trigger)) {
            throw new VaadinFailure(
                    FailureKind.BAD_REPLY, "the page offers no way to navigate; is it Vaadin 24 or 25?");
        }
    }

    /** Vaadin 24.0 is known by its first message having no container for the views: the browser names one. */
    private boolean connectClient(String route, String query, JsonNode state, String trigger) {
        Node root = tree.root();
        vaadin240 |= root.children().stream().noneMatch(child -> child.tag().startsWith("flow-container"));
        return vaadin240
                ? callIfOffered(root, "connectClient", "flow-container-root", "ROOT", route, query, "", state)
                : callIfOffered(root, "connectClient", route, query, "", state, trigger);
    }

    /** The last few scripts of this page that were not understood, by their first unknown operation. */
    public List<String> unknownScripts() {
        return unknownScripts;
    }

    void noteUnknownScript(String name) {
        onUnknownScript.accept(name);
        unknownScripts = Stream.concat(Stream.of(name), unknownScripts.stream())
                .distinct()
                .limit(UNKNOWN_SCRIPTS_KEPT)
                .toList();
    }

    void onUnknownScript(Consumer<String> listener) {
        onUnknownScript = listener;
    }

    /** Hears of each script or style sheet that a message names. */
    void onDependency(Consumer<JsonNode> listener) {
        onDependency = listener;
    }

    /** Milliseconds between polls; 0 or less when the page does not poll. */
    public int pollInterval() {
        return tree.root().get(Node.POLL, "pollInterval").asInt();
    }

    void poll() {
        queue("event", tree.root().id()).put("event", "ui-poll");
    }

    /** Has the tab load another page once the current calls are answered. */
    public void leaveFor(URI address) {
        leavingFor = address;
    }

    @Nullable
    URI leavingFor() {
        return leavingFor;
    }

    /** Notes a file that the browser would now download. */
    public void offerFile(URI address) {
        offeredFile = address;
    }

    @Nullable
    URI takeOfferedFile() {
        URI taken = offeredFile;
        offeredFile = null;
        return taken;
    }

    boolean isExpired() {
        return expired;
    }

    boolean hasMessage() {
        return !expired && (outOfSync || !calls.isEmpty());
    }

    Message takeMessage() {
        ObjectNode message = Replies.object().put("csrfToken", csrfToken);
        message.put("syncId", syncId).put("clientId", clientId).set("rpc", calls);
        if (outOfSync) {
            message.put("resynchronize", true);
            outOfSync = false;
        }
        String body = Replies.write(message);
        for (ObjectNode call : secretCalls) {
            call.put(call.has("data") ? "data" : "value", MASK);
        }
        String shown = secretCalls.isEmpty() ? body : Replies.write(message);
        secretCalls.clear();
        calls = Replies.array();
        return new Message(body, shown);
    }

    /** Early releases of Vaadin 24 throw without the counters, and later ones accept them. */
    String unloadMessage() {
        ObjectNode message = Replies.object().put("csrfToken", csrfToken).put("UNLOAD", true);
        if (!vaadin25) {
            message.put("syncId", syncId).put("clientId", clientId);
        }
        return Replies.write(message.set("rpc", Replies.array()));
    }

    /** Applies server messages in their order, whichever way each came, and queues whatever a browser would answer. */
    void receive(JsonNode message) {
        JsonNode meta = message.path("meta");
        if (meta.has("appError")) {
            throw appError(meta.path("appError"));
        }
        expired |= meta.path("sessionExpired").asBoolean();
        clientId = Math.max(clientId, message.path("clientId").asInt());
        int received = message.path("syncId").asInt(-1);
        if (received >= 0 && received <= syncId) {
            return;
        }
        if (received < 0
                || syncId < 0
                || received == syncId + 1
                || expired
                || message.path("resynchronize").asBoolean()) {
            apply(message);
            early.headMap(syncId, true).clear();
            while (early.containsKey(syncId + 1)) {
                apply(early.pollFirstEntry().getValue());
            }
        } else {
            tree.keepConstants(message);
            early.put(received, message);
            if (early.size() > MAX_EARLY) {
                resynchronize();
            }
        }
    }

    /** Whether a message waits for an earlier one that has not come. */
    boolean hasGap() {
        return !early.isEmpty() && !expired;
    }

    /** Gives up on the missing messages, so that the next request asks for the whole tree. */
    void resynchronize() {
        early.clear();
        outOfSync = true;
    }

    boolean isOutOfSync() {
        return outOfSync;
    }

    int syncId() {
        return syncId;
    }

    private void apply(JsonNode message) {
        syncId = message.path("syncId").asInt(syncId);
        vaadin25 = !message.has(Replies.OF_24);
        tree.apply(message);
        if (onDependency != null) {
            message.path("EAGER").forEach(onDependency);
            message.path("LAZY").forEach(onDependency);
        }
        for (JsonNode script : message.path("execute")) {
            Scripts.run(this, script);
        }
    }

    private ObjectNode queue(String type, int node) {
        return calls.addObject().put("type", type).put("node", node);
    }

    /** Queues a login form's event, whose data is masked like a password field's value. */
    public boolean fireLogin(Node form, String username, String password) {
        ObjectNode data =
                Replies.object().put("event.detail.username", username).put("event.detail.password", password);
        return fire(form, "login", data) && secretCalls.add((ObjectNode) calls.get(calls.size() - 1));
    }

    private static VaadinFailure appError(JsonNode error) {
        String words =
                (error.path("caption").asText("") + " " + error.path("message").asText("")).strip();
        return new VaadinFailure(
                FailureKind.APP_ERROR,
                words.isEmpty()
                        ? "the server answered appError with no text, as it does for a wrong security key"
                        : "the server answered appError: " + words);
    }
}
