package dev.proofload.load.jmeter;

import dev.proofload.jmeter.ElementGui;
import dev.proofload.jmeter.Menu;

public final class HttpRequestSamplerGui extends ElementGui {
    private static final long serialVersionUID = 1L;

    public HttpRequestSamplerGui() {
        super(Menu.SAMPLER, HttpFields.FORM, HttpRequestSampler::new);
    }
}
