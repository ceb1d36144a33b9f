package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.read.ParticipantFields;
import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class ParticipantGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public ParticipantGui() {
        super(Menu.CONFIG, ParticipantFields.FORM, Participant::new);
    }
}
