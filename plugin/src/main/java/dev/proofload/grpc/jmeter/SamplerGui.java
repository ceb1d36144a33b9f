package dev.proofload.grpc.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;
import dev.proofload.settings.Form;
import java.util.function.Supplier;
import org.apache.jmeter.testelement.TestElement;

/** A gRPC sampler's panel, with the picker of methods below its fields. */
abstract class SamplerGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    private final transient MethodPicker picker;

    SamplerGui(Form form, Supplier<? extends TestElement> factory) {
        super(Menu.SAMPLER, form, factory);
        picker = new MethodPicker(fields(), EditedPlan::aroundSelection);
        addBelowFields(picker.component());
    }

    @Override
    public final void configure(TestElement element) {
        super.configure(element);
        picker.elementShown();
    }
}
