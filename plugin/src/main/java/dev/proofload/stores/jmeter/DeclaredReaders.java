package dev.proofload.stores.jmeter;

import dev.proofload.jmeter.element.FieldValues;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import dev.proofload.stores.read.DeclaredParticipant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jmeter.testelement.TestElement;

/** The reader that an element's fields declare, with their variables filled in at this moment. */
public final class DeclaredReaders {
    private DeclaredReaders() {}

    public static DeclaredParticipant of(TestElement element, List<Field<?>> fields) {
        return new DeclaredParticipant(element.getName(), texts(element, fields), FieldValues.path(""));
    }

    public static Map<String, String> texts(TestElement element, List<Field<?>> fields) {
        return Stream.concat(fields.stream(), Stream.of(CommonParameters.ENCODING))
                .collect(Collectors.toMap(Field::key, field -> FieldValues.text(element, field)));
    }
}
