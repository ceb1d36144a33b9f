package dev.proofload.load.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class ProofloadThreadGroupGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public ProofloadThreadGroupGui() {
        super(Menu.THREADS, LoadFields.FORM, ProofloadThreadGroup::new);
        ShapePreview preview = new ShapePreview(fields().preview());
        fields().onChange(preview::repaint);
        addBelowFields(preview);
    }
}
