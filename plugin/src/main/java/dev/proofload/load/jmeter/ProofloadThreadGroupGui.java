package dev.proofload.load.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;

public final class ProofloadThreadGroupGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public ProofloadThreadGroupGui() {
        ShapePreview preview = new ShapePreview(fields().preview());
        fields().onChange(preview::repaint);
        addBelowFields(preview);
    }
}
