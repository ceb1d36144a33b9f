package dev.proofload.jmeter.binding;

import org.apache.jmeter.testelement.TestElement;

/** An element whose children are part of a run only with some parameters. */
public interface OptionalPart extends TestElement {
    /** Asked once, on the engine's thread, before any element is prepared. */
    boolean isWanted();
}
