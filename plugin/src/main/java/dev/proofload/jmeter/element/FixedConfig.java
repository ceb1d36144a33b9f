package dev.proofload.jmeter.element;

import org.apache.jmeter.config.ConfigTestElement;

/** A config element that is like a {@link FixedElement}. Users may share one, so none can take it out of the run. */
public abstract class FixedConfig extends ConfigTestElement {
    private static final long serialVersionUID = 1L;

    protected FixedConfig() {}

    @Override
    public final void setRunningVersion(boolean running) {
        if (running && !isRunningVersion()) {
            super.setRunningVersion(true);
        }
    }

    @Override
    public final void recoverRunningVersion() {}
}
