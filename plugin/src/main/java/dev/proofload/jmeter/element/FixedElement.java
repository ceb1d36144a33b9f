package dev.proofload.jmeter.element;

import org.apache.jmeter.testelement.AbstractTestElement;

/**
 * An element into which nothing is merged. JMeter's engine goes through the properties of every element in scope before
 * and after each sample, to undo merges, and this spares it.
 */
public abstract class FixedElement extends AbstractTestElement {
    private static final long serialVersionUID = 1L;

    protected FixedElement() {}

    @Override
    public final void setRunningVersion(boolean running) {
        if (running != isRunningVersion()) {
            super.setRunningVersion(running);
        }
    }

    @Override
    public final void recoverRunningVersion() {}
}
