package dev.proofload.plan.yaml;

import dev.proofload.plan.jmx.XmlNode;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.yaml.YamlValue;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The {@code properties} of an element that has no short form, under the names that its {@code .jmx} gives them. */
final class StoredProperties {
    static final String ELEMENT = "element";
    static final String PANEL = "gui";
    static final String PROPERTIES = "properties";

    private static final String XML = "xml";
    private static final String ELEMENT_TAG = "elementProp";
    private static final String COLLECTION_TAG = "collectionProp";
    private static final String LONG = "long";

    private StoredProperties() {}

    static XmlNode element(String name, String type, String panel, String label, Collection<XmlNode> properties) {
        Map<String, String> attributes = new LinkedHashMap<>();
        attributes.put(XmlNode.NAME, name);
        attributes.put("elementType", type);
        if (!panel.isEmpty()) {
            attributes.put("guiclass", panel);
            attributes.put("testclass", type);
        }
        if (!label.isEmpty()) {
            attributes.put("testname", label);
        }
        return XmlNode.of(ELEMENT_TAG, attributes, properties);
    }

    static XmlNode collection(String name, List<XmlNode> items) {
        return XmlNode.of(COLLECTION_TAG, Map.of(XmlNode.NAME, name), items);
    }

    static List<XmlNode> read(YamlValue properties) {
        return properties.entries().entrySet().stream()
                .map(entry -> read(entry.getKey(), entry.getValue()))
                .toList();
    }

    static YamlValue write(Collection<XmlNode> properties) {
        Map<String, YamlValue> written = new LinkedHashMap<>();
        properties.forEach(property -> written.put(property.name(), write(property, false)));
        return YamlValue.map(written);
    }

    /** What a run can tell of a property. Inside a list JMeter names a text by its hash, and nothing reads that. */
    static Object essence(XmlNode property) {
        return switch (property.tag()) {
            case COLLECTION_TAG ->
                property.children().stream().map(StoredProperties::essence).toList();
            case ELEMENT_TAG ->
                List.of(
                        property.attribute("elementType"),
                        property.attribute("guiclass"),
                        property.attribute("testname"),
                        property.attribute("enabled").equals("false"),
                        property.children().stream()
                                .collect(Collectors.toMap(
                                        XmlNode::name, StoredProperties::essence, (first, last) -> last)));
            default -> property.children().isEmpty() ? property.text() : property;
        };
    }

    private static XmlNode read(String name, YamlValue value) {
        if (value.isText()) {
            return XmlNode.leaf(
                    value.style() == YamlValue.Style.PLAIN ? tagOf(value.text()) : XmlNode.STRING, name, value.text());
        }
        if (value.isList()) {
            return collection(
                    name,
                    value.items().stream()
                            .map(item -> read(
                                    item.isText() ? Integer.toString(item.text().hashCode()) : "", item))
                            .toList());
        }
        Map<String, YamlValue> parts =
                value.entries(List.of(ELEMENT, PANEL, "name", "key", PROPERTIES, LONG, XML), "a property");
        Function<String, String> part =
                key -> parts.getOrDefault(key, YamlValue.EMPTY).text();
        if (parts.containsKey(XML)) {
            return value.parsed(XML, () -> XmlNode.parse(part.apply(XML)));
        }
        if (parts.containsKey(LONG)) {
            value.parsed(
                    LONG,
                    () -> Parsers.wholeNumber(Long.MIN_VALUE, Long.MAX_VALUE).apply(part.apply(LONG)));
            return XmlNode.leaf("longProp", name, part.apply(LONG).strip());
        }
        if (part.apply(ELEMENT).isEmpty()) {
            throw value.error("a property with keys needs \"element\", the class of what it holds.");
        }
        return element(
                name + part.apply("key"),
                part.apply(ELEMENT),
                part.apply(PANEL),
                part.apply("name"),
                read(parts.getOrDefault(PROPERTIES, YamlValue.EMPTY)));
    }

    private static YamlValue write(XmlNode property, boolean inList) {
        String text = property.text();
        if (property.tag().equals(COLLECTION_TAG)) {
            return YamlValue.list(
                    property.children().stream().map(item -> write(item, true)).toList());
        }
        if (property.tag().equals(ELEMENT_TAG) && !property.attribute("enabled").equals("false")) {
            Map<String, YamlValue> parts = new LinkedHashMap<>();
            parts.put(ELEMENT, YamlValue.text(property.attribute("elementType")));
            parts.put(PANEL, YamlValue.text(property.attribute("guiclass")));
            parts.put("name", YamlValue.text(property.attribute("testname")));
            parts.put("key", YamlValue.text(inList ? property.name() : ""));
            parts.values().removeIf(YamlValue::isEmpty);
            parts.put(PROPERTIES, write(property.children()));
            return YamlValue.map(parts);
        }
        if (property.tag().equals(XmlNode.STRING) || property.tag().equals(tagOf(text))) {
            return YamlValue.text(
                    text,
                    !text.isEmpty() && property.tag().equals(tagOf(text))
                            ? YamlValue.Style.PLAIN
                            : YamlValue.Style.QUOTED);
        }
        boolean isLong = property.tag().equals("longProp") && text.matches("-?\\d{1,18}");
        return YamlValue.map(Map.of(isLong ? LONG : XML, YamlValue.text(isLong ? text : property.toXml())));
    }

    private static String tagOf(String unquoted) {
        return unquoted.matches("true|false")
                ? "boolProp"
                : unquoted.matches("0|-?[1-9]\\d{0,8}") ? "intProp" : XmlNode.STRING;
    }
}
