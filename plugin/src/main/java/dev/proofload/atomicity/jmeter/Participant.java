package dev.proofload.atomicity.jmeter;

import dev.proofload.stores.jmeter.DeclaredReaders;
import dev.proofload.stores.read.DeclaredParticipant;
import dev.proofload.stores.read.ParticipantFields;
import java.util.List;
import org.apache.jmeter.config.ConfigTestElement;
import org.apache.jmeter.engine.util.NoConfigMerge;

/** One store that takes part in the writes in its scope. The assertion reads its fields once, at the first write. */
public final class Participant extends ConfigTestElement implements NoConfigMerge, DeclaresParticipants {
    private static final long serialVersionUID = 1L;

    @Override
    public List<DeclaredParticipant> declared() {
        return List.of(DeclaredReaders.of(this, ParticipantFields.FORM.fields()));
    }
}
