package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The client's copy of one UI's nodes, kept current by the changes in each server message. */
public final class StateTree {
    public static final int MAX_DEPTH = 500;

    private static final int ROOT = 1;
    private static final int CONSTANT = -1;
    private static final Memo<String> NAMES = new Memo<>(String::intern);

    private final Map<Integer, Node> nodes = new HashMap<>();
    private final Map<String, JsonNode> constants = new HashMap<>();
    private List<Node> newTexts = new ArrayList<>(0);
    private int version;
    private int shapeVersion;

    public Node root() {
        return mention(ROOT);
    }

    public @Nullable Node node(int id) {
        return nodes.get(id);
    }

    public int size() {
        return nodes.size();
    }

    /** Rises whenever the server changes anything. */
    public int version() {
        return version;
    }

    /** Rises whenever nodes come or go. */
    public int shapeVersion() {
        return shapeVersion;
    }

    /** The nodes of the page whose text or HTML the server has set since the last call. */
    public List<Node> takeNewTexts() {
        List<Node> taken = newTexts;
        newTexts = new ArrayList<>(0);
        Node root = root();
        taken.removeIf(node -> !node.isWithin(root));
        return taken;
    }

    /** The expressions that the server wants evaluated with an event, mapped to their settings. */
    public JsonNode listener(Node node, String event) {
        JsonNode expressions = constants.get(node.get(Node.LISTENERS, event).asText());
        return expressions == null ? Replies.object() : expressions;
    }

    public void apply(JsonNode message) {
        boolean whole = message.path("resynchronize").asBoolean();
        if (whole) {
            nodes.values().forEach(Node::clear); // The same objects, since a step may be in the middle of using one.
        }
        keepConstants(message);
        JsonNode changes = message.path("changes");
        if (!changes.isArray() || changes.isEmpty()) {
            return;
        }
        version++;
        int shapeBefore = shapeVersion;
        List<Node> detached = new ArrayList<>();
        for (JsonNode change : changes) {
            apply(change, detached);
        }
        detached.forEach(this::drop);
        if (shapeVersion != shapeBefore) {
            requireTree(root(), 0);
        }
        if (whole) {
            Set<Integer> mentioned = new HashSet<>();
            changes.forEach(change -> mentioned.add(change.path("node").asInt()));
            nodes.keySet().retainAll(mentioned);
        }
    }

    /** A constant comes only once, even if its message is never applied or the whole tree is sent again. */
    void keepConstants(JsonNode message) {
        for (Map.Entry<String, JsonNode> sent : message.path("constants").properties()) {
            NodeValue constant = NodeValue.shared(CONSTANT, sent.getKey(), sent.getValue());
            constants.put(constant.key(), constant.value());
        }
    }

    /** Counts a change that a script made. */
    void touch() {
        version++;
    }

    private void apply(JsonNode change, List<Node> detached) {
        Node node = mention(change.path("node").asInt());
        int feature = change.path("feat").asInt();
        switch (change.path("type").asText()) {
            case "detach" -> detached.add(node);
            case "put" -> {
                JsonNode value = change.get("value");
                String key = change.path("key").asText();
                node.put(NodeValue.shared(feature, key, value == null ? change.path("nodeValue") : value));
                if (feature == Node.TEXT || key.equals("innerHTML")) {
                    newTexts.add(node);
                }
            }
            case "remove" -> node.remove(feature, change.path("key").asText());
            case "splice" ->
                splice(
                        node,
                        change,
                        change.path("index").asInt(),
                        change.path("remove").asInt());
            case "clear" -> splice(node, change, 0, Integer.MAX_VALUE);
            default -> {} // A node exists from its first mention, so attach has nothing left to do.
        }
    }

    private void splice(Node node, JsonNode change, int index, int count) {
        int feature = change.path("feat").asInt();
        if (feature == Node.CHILDREN || feature == Node.VIRTUAL_CHILDREN) {
            shapeVersion++;
            List<Node> place = range(node.editNodes(feature), index, count);
            for (Node removed : place) {
                if (node.equals(removed.parent())) {
                    removed.setParent(null);
                }
            }
            place.clear();
            for (JsonNode id : change.path("addNodes")) {
                Node child = mention(id.asInt());
                if (!child.equals(node)) {
                    takeOutOf(child, node);
                    child.setParent(node);
                    place.add(child);
                }
            }
        } else if (feature == Node.METHODS || feature == Node.CLASSES) {
            List<String> place = range(node.editNames(feature), index, count);
            place.clear();
            change.path("add").forEach(name -> place.add(NAMES.of(name.asText())));
        }
    }

    /** When two nodes swap places, one may be added to the other before it is removed. That must not close a ring. */
    private void takeOutOf(Node ancestor, Node node) {
        int depth = 0;
        for (Node at = node; at != null; at = at.parent()) {
            if (ancestor.equals(at.parent())) {
                at.setParent(null);
            } else if (++depth > MAX_DEPTH + 1) {
                throw tooDeep();
            }
        }
    }

    private VaadinFailure tooDeep() {
        nodes.clear();
        return new VaadinFailure(
                FailureKind.BAD_REPLY, "the page nests elements past the limit of " + MAX_DEPTH + " levels");
    }

    private static <T> List<T> range(List<T> list, int index, int count) {
        int from = Math.max(0, Math.min(index, list.size()));
        return list.subList(from, from + Math.max(0, Math.min(count, list.size() - from)));
    }

    private void drop(Node node) {
        shapeVersion++;
        nodes.remove(node.id());
        node.setParent(null);
    }

    /** Prunes nodes listed twice, moved or gone without a splice, so that later walks are of a true, shallow tree. */
    private void requireTree(Node node, int depth) {
        if (depth > MAX_DEPTH || (depth == 0 && node.parent() != null)) {
            throw tooDeep();
        }
        node.prune(shapeVersion);
        List<Node> children = node.children();
        for (int i = 0; i < children.size(); i++) {
            requireTree(children.get(i), depth + 1);
        }
    }

    private Node mention(int id) {
        Node node = nodes.get(id);
        if (node == null) {
            node = new Node(id);
            nodes.put(id, node);
        }
        return node;
    }
}
