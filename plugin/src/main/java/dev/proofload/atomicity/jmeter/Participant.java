package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.read.Declared;
import dev.proofload.atomicity.read.ParticipantFields;
import dev.proofload.jmeter.FieldValues;
import dev.proofload.settings.CommonParameters;
import dev.proofload.settings.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.engine.util.NoConfigMerge;
import org.apache.jmeter.testelement.TestElement;

/** One store that takes part in the writes in its scope. The assertion reads its fields once, at the first write. */
public final class Participant extends ConfigTestElement implements NoConfigMerge, DeclaresParticipants {
    private static final long serialVersionUID = 1L;

    @Override
    public List<Declared> declared() {
        return List.of(new Declared(getName(), texts(this, ParticipantFields.FORM.fields()), FieldValues.path("")));
    }

    static Map<String, String> texts(TestElement element, List<Field<?>> fields) {
        return Stream.concat(fields.stream(), Stream.of(CommonParameters.ENCODING))
                .collect(Collectors.toMap(Field::key, field -> FieldValues.text(element, field)));
    }
}
