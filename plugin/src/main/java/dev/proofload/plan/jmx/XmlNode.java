package dev.proofload.plan.jmx;

import com.thoughtworks.xstream.XStreamException;
import com.thoughtworks.xstream.io.HierarchicalStreamReader;
import com.thoughtworks.xstream.io.naming.NoNameCoder;
import com.thoughtworks.xstream.io.xml.MXParserDriver;
import com.thoughtworks.xstream.io.xml.PrettyPrintWriter;
import dev.proofload.settings.BadInputException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** An XML element that holds either text or other elements. It is read and written by the library that JMeter uses. */
public record XmlNode(String tag, Map<String, String> attributes, String text, List<XmlNode> children) {
    public static final String NAME = "name";
    public static final String STRING = "stringProp";

    private static final int DEEPEST = 200;

    public static XmlNode leaf(String tag, String name, String text) {
        return new XmlNode(tag, Map.of(NAME, name), text, List.of());
    }

    public static XmlNode of(String tag, Map<String, String> attributes, Collection<XmlNode> children) {
        return new XmlNode(tag, attributes, "", List.copyOf(children));
    }

    public static XmlNode parse(String xml) {
        try {
            return read(new MXParserDriver(new NoNameCoder()).createReader(new StringReader(xml)), 0);
        } catch (XStreamException e) {
            throw new BadInputException(
                    "this is not valid XML: " + ExceptionUtils.getRootCause(e).getMessage(), e);
        }
    }

    public String attribute(String name) {
        return attributes.getOrDefault(name, "");
    }

    /** A property's name. JMeter writes some kinds with the name as their first child. */
    public String name() {
        return attributes.containsKey(NAME) || children.isEmpty()
                ? attribute(NAME)
                : children.get(0).text();
    }

    public Optional<XmlNode> child(String name) {
        return children.stream().filter(child -> child.name().equals(name)).findFirst();
    }

    public String toXml() {
        StringWriter xml = new StringWriter();
        write(new PrettyPrintWriter(xml, PrettyPrintWriter.XML_QUIRKS, "  ".toCharArray(), new NoNameCoder()));
        return xml.toString();
    }

    private void write(PrettyPrintWriter writer) {
        writer.startNode(tag);
        attributes.forEach(writer::addAttribute);
        if (!text.isEmpty()) {
            writer.setValue(text);
        }
        children.forEach(child -> child.write(writer));
        writer.endNode();
    }

    private static XmlNode read(HierarchicalStreamReader reader, int depth) {
        if (depth > DEEPEST) {
            throw new BadInputException("its XML is nested more than " + DEEPEST + " deep.");
        }
        String tag = reader.getNodeName();
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int index = 0; index < reader.getAttributeCount(); index++) {
            attributes.put(reader.getAttributeName(index), reader.getAttribute(index));
        }
        String text = reader.getValue();
        List<XmlNode> children = new ArrayList<>();
        while (reader.hasMoreChildren()) {
            reader.moveDown();
            children.add(read(reader, depth + 1));
            reader.moveUp();
        }
        return new XmlNode(tag, attributes, children.isEmpty() ? text : "", children);
    }
}
