package dev.proofload.grpc.jmeter;

import dev.proofload.jmeter.element.gui.ElementGui;
import org.apache.jmeter.testelement.TestElement;

/** A gRPC sampler's panel, with the picker of methods below its fields. */
abstract class SamplerGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    private final transient MethodPicker picker;

    SamplerGui() {
        picker = new MethodPicker(fields(), EditedPlan::aroundSelection);
        addBelowFields(picker.component());
    }

    @Override
    public final void configure(TestElement element) {
        super.configure(element);
        picker.elementShown();
    }
}
