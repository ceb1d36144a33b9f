package dev.proofload.atomicity.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class ParticipantListGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public ParticipantListGui() {
        super(Menu.CONFIG, ParticipantList.FORM, ParticipantList::new);
    }
}
