package dev.proofload.vaadin.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An element or a text of the server's state tree, or a stand-in for something that only the browser draws, such as a
 * grid row. Values are in one flat list: a node has few, and a map per feature would triple a user's memory.
 */
public final class Node {
    static final int DATA = 0;
    static final int PROPERTIES = 1;
    static final int CHILDREN = 2;
    static final int ATTRIBUTES = 3;
    static final int LISTENERS = 4;
    static final int PUSH = 5;
    static final int PUSH_PARAMETERS = 6;
    static final int TEXT = 7;
    static final int POLL = 8;
    static final int CLASSES = 11;
    static final int STYLES = 12;
    static final int METHODS = 19;
    static final int VIRTUAL_CHILDREN = 24;

    private static final NodeValue[] NO_VALUES = {};
    private static final Memo<String> TAGS = new Memo<>(String::intern);

    private final int id;
    private NodeValue[] values = NO_VALUES;
    private int valueCount;

    /** One bit for each key that was ever put. Most look-ups are for what a node lacks, and end here. */
    private long keyBits;

    private String tag = "";
    private int lastVisit;
    private @Nullable Node parent;
    private List<Node> children = List.of();
    private List<Node> virtualChildren = List.of();
    private List<String> methods = List.of();
    private List<String> classes = List.of();
    private @Nullable Items items;
    private @Nullable Column column;
    private @Nullable Consumer<Ui> onClick;

    Node(int id) {
        this.id = id;
    }

    /** A node that the server does not know. It names its parent, but the parent does not list it. */
    public static Node standIn(String tag, Node parent) {
        Node node = new Node(-1);
        node.tag = tag;
        node.parent = parent;
        node.children = new ArrayList<>();
        return node;
    }

    /** Shows a node inside this stand-in, without taking it from its own parent. */
    public Node with(Node child) {
        children.add(child);
        return this;
    }

    public Node withText(String text) {
        Node child = standIn("", this);
        child.put(TEXT, "text", TextNode.valueOf(text));
        return with(child);
    }

    public Node withAttribute(String name, String value) {
        put(ATTRIBUTES, name, TextNode.valueOf(value));
        return this;
    }

    public Node withClick(Consumer<Ui> action) {
        onClick = action;
        return this;
    }

    /** Queues what a click on this stand-in sends. */
    public @Nullable Consumer<Ui> onClick() {
        return onClick;
    }

    public int id() {
        return id;
    }

    /** Empty for a text node. */
    public String tag() {
        return tag;
    }

    public @Nullable Node parent() {
        return parent;
    }

    /** This node or its nearest ancestor that passes the test. */
    public @Nullable Node closest(Predicate<Node> test) {
        Node at = this;
        while (at != null && !test.test(at)) {
            at = at.parent;
        }
        return at;
    }

    public boolean isWithin(Node ancestor) {
        return closest(ancestor::equals) != null;
    }

    /** Ordinary children, then virtual ones. */
    public List<Node> children() {
        if (virtualChildren.isEmpty()) {
            return children;
        }
        List<Node> all = new ArrayList<>(children);
        all.addAll(virtualChildren);
        return all;
    }

    /** The nodes below this one that pass the test, in document order. */
    public List<Node> descendants(Predicate<Node> test) {
        List<Node> found = new ArrayList<>();
        collect(test, found);
        return found;
    }

    private void collect(Predicate<Node> test, List<Node> found) {
        collect(children, test, found);
        collect(virtualChildren, test, found);
    }

    private static void collect(List<Node> nodes, Predicate<Node> test, List<Node> found) {
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            if (test.test(node)) {
                found.add(node);
            }
            node.collect(test, found);
        }
    }

    public JsonNode property(String name) {
        return get(PROPERTIES, name);
    }

    /** Records what the browser would change by itself, without telling the server. */
    public void assume(String property, JsonNode value) {
        put(PROPERTIES, property, value);
    }

    /** A plain attribute, or the address of one that names a resource; empty when absent. */
    public String attribute(String name) {
        int at = indexOf(ATTRIBUTES, name);
        if (at < 0) {
            return "";
        }
        JsonNode value = values[at].value();
        return (value.isObject() ? value.path("uri") : value).asText("");
    }

    public boolean hasAttribute(String name) {
        return indexOf(ATTRIBUTES, name) >= 0;
    }

    /** A property, or else the attribute of that name: templates and older components use either. */
    public String setting(String name) {
        String value = text(PROPERTIES, name);
        return value.isEmpty() ? attribute(name) : value;
    }

    public boolean flag(String name) {
        return isTrue(PROPERTIES, name, false) || hasAttribute(name);
    }

    /** The content of a text node. */
    public String text() {
        return text(TEXT, "text");
    }

    /** Whether this node itself is switched off; its ancestors may hide it too. */
    public boolean isHidden() {
        return !isTrue(DATA, "visible", true)
                || flag("hidden")
                || text(STYLES, "display").equals("none");
    }

    public List<String> classes() {
        return classes;
    }

    public boolean listensTo(String event) {
        return !get(LISTENERS, event).isMissingNode();
    }

    public boolean offers(String method) {
        return methods.contains(method);
    }

    /** The rows of a grid or the options of a combo box. */
    public Items items() {
        if (items == null) {
            items = new Items();
        }
        return items;
    }

    /** How many rows or options come at a time. */
    public int pageSize() {
        return Math.max(1, property("pageSize").asInt(50));
    }

    /** The header and renderer of a grid column. */
    public Column column() {
        if (column == null) {
            column = new Column();
        }
        return column;
    }

    public List<String> methods() {
        return methods;
    }

    public List<String> events() {
        List<String> events = new ArrayList<>();
        for (int i = 0; i < valueCount; i++) {
            if (values[i].feature() == LISTENERS) {
                events.add(values[i].key());
            }
        }
        return events;
    }

    JsonNode get(int feature, String key) {
        int at = indexOf(feature, key);
        return at < 0 ? MissingNode.getInstance() : values[at].value();
    }

    void put(int feature, String key, JsonNode value) {
        put(new NodeValue(feature, key, value));
    }

    void put(NodeValue value) {
        if (value.is(DATA, "tag")) {
            tag = TAGS.of(value.value().asText());
            return;
        }
        remove(value.feature(), value.key());
        if (valueCount == values.length) {
            values = Arrays.copyOf(values, Math.max(2, 2 * valueCount));
        }
        values[valueCount++] = value;
        keyBits |= bit(value.feature(), value.key());
    }

    void remove(int feature, String key) {
        int at = indexOf(feature, key);
        if (at >= 0) {
            System.arraycopy(values, at + 1, values, at, --valueCount - at);
        }
    }

    private String text(int feature, String key) {
        int at = indexOf(feature, key);
        return at < 0 ? "" : values[at].value().asText("");
    }

    private boolean isTrue(int feature, String key, boolean otherwise) {
        int at = indexOf(feature, key);
        return at < 0 ? otherwise : values[at].value().asBoolean(otherwise);
    }

    private int indexOf(int feature, String key) {
        if ((keyBits & bit(feature, key)) != 0) {
            for (int i = 0; i < valueCount; i++) {
                if (values[i].is(feature, key)) {
                    return i;
                }
            }
        }
        return -1;
    }

    private static long bit(int feature, String key) {
        return 1L << ((key.hashCode() + feature) & 63);
    }

    /** Forgets everything, since the server is about to say it all again. */
    void clear() {
        values = NO_VALUES;
        valueCount = 0;
        parent = null;
        children = List.of();
        virtualChildren = List.of();
        methods = List.of();
        classes = List.of();
    }

    /** Takes out the children that are listed twice, or have moved or gone without a splice. Each walk has its number. */
    void prune(int walk) {
        prune(children, walk);
        prune(virtualChildren, walk);
    }

    private void prune(List<Node> nodes, int walk) {
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node child = nodes.get(i);
            if (equals(child.parent) && child.lastVisit != walk) {
                child.lastVisit = walk;
            } else {
                nodes.remove(i);
            }
        }
    }

    void setParent(@Nullable Node parent) {
        this.parent = parent;
    }

    List<Node> editNodes(int feature) {
        if (feature == CHILDREN) {
            children = editable(children);
            return children;
        }
        virtualChildren = editable(virtualChildren);
        return virtualChildren;
    }

    List<String> editNames(int feature) {
        if (feature == METHODS) {
            methods = editable(methods);
            return methods;
        }
        classes = editable(classes);
        return classes;
    }

    private static <T> List<T> editable(List<T> list) {
        return list.isEmpty() ? new ArrayList<>(2) : list;
    }
}
