package dev.proofload.jmeter;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.apache.jmeter.services.FileServer;
import org.apache.jmeter.testelement.TestElement;
import org.apache.jmeter.testelement.property.FunctionProperty;
import org.apache.jmeter.testelement.property.JMeterProperty;
import org.apache.jmeter.testelement.property.NullProperty;
import org.apache.jmeter.util.JMeterUtils;

/** Reads an element's fields. Each read evaluates the {@code ${...}} in it anew, so read a field once per sample. */
public final class FieldValues {
    private FieldValues() {}

    /** Throws {@link BadInputException} with the element, the field, the value found and what was expected. */
    public static <T> T read(TestElement element, Field<T> field) {
        String text = text(element, field);
        try {
            return field.parse(text);
        } catch (BadInputException e) {
            throw e.at(place(element, field));
        }
    }

    public static Settings of(TestElement element) {
        return Settings.of(field -> text(element, field), field -> place(element, field));
    }

    /** Whether a {@code -J} can still change the field, which nobody has typed a fixed value into. */
    public static boolean followsParameter(TestElement element, Field<?> field) {
        return varies(element, field) || element.getProperty(field.key()) instanceof NullProperty;
    }

    /** The field's text with its variables filled in. A plan saved before the field existed gets its implied text. */
    public static String text(TestElement element, Field<?> field) {
        JMeterProperty property = element.getProperty(field.key());
        if (!(property instanceof NullProperty)) {
            return StartValues.evaluate(property, () -> place(element, field));
        }
        return field.parameter().isEmpty()
                ? field.missingText()
                : JMeterUtils.getPropDefault(field.parameter(), field.missingText());
    }

    /** Whether the field holds a {@code ${...}}, and so may differ from one sample to the next. */
    public static boolean varies(TestElement element, Field<?> field) {
        return element.getProperty(field.key()) instanceof FunctionProperty;
    }

    /** A path in a plan is relative to the plan's folder. */
    public static Path path(String text) {
        try {
            return Path.of(FileServer.getFileServer().getBaseDir()).resolve(text.strip());
        } catch (InvalidPathException e) {
            throw Parsers.unexpected(text, "a file's path");
        }
    }

    /** How the files that a plan names are read. */
    public static Encoding encoding() {
        return new Encoding(JMeterUtils.getPropDefault(CommonParameters.ENCODING.parameter(), ""));
    }

    /** Where a value came from, to lead a message. */
    public static String place(TestElement element, Field<?> field) {
        String parameter = field.parameter().isEmpty() ? "" : " (parameter " + field.parameter() + ")";
        return '"' + StartValues.name(element) + "\", field \"" + field.label() + '"' + parameter;
    }
}
