package dev.proofload.jmeter.element;

import dev.proofload.settings.BadInputException;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Encoding;
import dev.proofload.settings.Field;
import dev.proofload.settings.Parsers;
import dev.proofload.settings.Settings;
import dev.proofload.settings.template.TextTemplate;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Supplier;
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
        return at(element, field, () -> field.parse(text));
    }

    /** Leads a complaint with the element and field that it is about. */
    public static <T> T at(TestElement element, Field<?> field, Supplier<T> work) {
        try {
            return work.get();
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
        JMeterProperty property = SharedProperties.read(element, field.key());
        if (property != null && !(property instanceof NullProperty)) {
            return text(element, field, property);
        }
        return textWhenMissing(field);
    }

    static String textWhenMissing(Field<?> field) {
        return field.parameter().isEmpty()
                ? field.missingText()
                : JMeterUtils.getPropDefault(field.parameter(), field.missingText());
    }

    static String text(TestElement element, Field<?> field, JMeterProperty property) {
        if (!(property instanceof FunctionProperty)) {
            return property.getStringValue();
        }
        if (StartValues.staysAsWritten(field, property)) {
            return StartValues.raw(property);
        }
        String text = StartValues.evaluate(property, () -> place(element, field));
        if (UndefinedVariables.areErrors()) {
            refuseUndefined(element, field, property, text);
        }
        return field.isAsWritten() ? TextTemplate.escape(text) : text;
    }

    static void refuseUndefined(TestElement element, Field<?> field, JMeterProperty property, String evaluated) {
        try {
            UndefinedVariables.refuse(StartValues.raw(property), evaluated);
        } catch (BadInputException e) {
            throw e.at(place(element, field));
        }
    }

    /** Whether the field holds a {@code ${...}}, and so may differ from one sample to the next. */
    public static boolean varies(TestElement element, Field<?> field) {
        return SharedProperties.read(element, field.key()) instanceof FunctionProperty;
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
