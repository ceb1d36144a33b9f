package dev.proofload.plan.jmx;

import dev.proofload.settings.BadInputException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One element of a plan, with those under it. It is filled in by whoever makes it, and then left alone. */
public final class PlanElement {
    /** Every element keeps its comment under this name. */
    public static final String COMMENT = "TestPlan.comments";

    private static final String TREE = "hashTree";

    private final String type;
    private final String panel;
    private final Map<String, XmlNode> properties = new LinkedHashMap<>();
    private final List<PlanElement> children = new ArrayList<>();
    private String name;
    private boolean enabled = true;
    private @Nullable String place;

    /** The type and the panel are class names, or JMeter's short names for them. */
    public PlanElement(String type, String panel, String name) {
        this.type = type;
        this.panel = panel;
        this.name = name;
    }

    /** The Test Plan element of a {@code .jmx}. */
    public static PlanElement fromJmx(String xml) {
        XmlNode root = XmlNode.parse(xml);
        List<PlanElement> top =
                root.tag().equals("jmeterTestPlan") && !root.children().isEmpty()
                        ? elementsIn(root.children().get(0))
                        : List.of();
        if (top.isEmpty() || !top.get(0).type.equals("TestPlan")) {
            throw new BadInputException("it is not a JMeter test plan: it has no Test Plan element.");
        }
        if (root.attribute("version").equals("1.0")) {
            throw new BadInputException("it is in the format of JMeter 2.0. Open it in the GUI, and save it again.");
        }
        return top.get(0);
    }

    /** The {@code .jmx} whose Test Plan this is. */
    public String toJmx() {
        Map<String, String> versions = new TreeMap<>(Map.of("version", "1.2", "properties", "5.0", "jmeter", "5.6.3"));
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                + XmlNode.of("jmeterTestPlan", versions, List.of(treeOf(List.of(this))))
                        .toXml() + "\n";
    }

    public String type() {
        return type;
    }

    public String panel() {
        return panel;
    }

    public String name() {
        return name;
    }

    public void setName(String newName) {
        name = newName;
    }

    /** Its file, line and column, if it was read from YAML. */
    public @Nullable String place() {
        return place;
    }

    public void setPlace(String where) {
        place = where;
    }

    public boolean isEnabled() {
        return enabled;
    }

    public void setEnabled(boolean on) {
        enabled = on;
    }

    public Map<String, XmlNode> properties() {
        return properties;
    }

    public List<PlanElement> children() {
        return children;
    }

    /** This element and all under it. */
    public Stream<PlanElement> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(PlanElement::all));
    }

    public Optional<String> text(String property) {
        return Optional.ofNullable(properties.get(property)).map(XmlNode::text);
    }

    public PlanElement set(String property, String text) {
        return set(XmlNode.leaf(XmlNode.STRING, property, text));
    }

    public PlanElement set(XmlNode property) {
        properties.put(property.name(), property);
        return this;
    }

    private static List<PlanElement> elementsIn(XmlNode tree) {
        List<PlanElement> elements = new ArrayList<>();
        for (XmlNode node : tree.children()) {
            if (!node.tag().equals(TREE)) {
                PlanElement element =
                        new PlanElement(node.tag(), node.attribute("guiclass"), node.attribute("testname"));
                element.enabled = !node.attribute("enabled").equals("false");
                node.children().forEach(element::set);
                elements.add(element);
            } else if (!elements.isEmpty()) {
                elements.get(elements.size() - 1).children.addAll(elementsIn(node));
            }
        }
        return elements;
    }

    private static XmlNode treeOf(List<PlanElement> elements) {
        List<XmlNode> nodes = new ArrayList<>();
        for (PlanElement element : elements) {
            Map<String, String> attributes = new LinkedHashMap<>();
            attributes.put("guiclass", element.panel);
            attributes.put("testclass", element.type);
            attributes.put("testname", element.name);
            if (!element.enabled) {
                attributes.put("enabled", "false");
            }
            nodes.add(XmlNode.of(element.type, attributes, element.properties.values()));
            nodes.add(treeOf(element.children));
        }
        return XmlNode.of(TREE, Map.of(), nodes);
    }
}
