package dev.proofload.atomicity.jmeter;

import dev.proofload.atomicity.read.Declared;
import java.util.List;
import org.apache.jmeter.testelement.TestElement;

/** A config element that adds participants to the writes in its scope. */
interface DeclaresParticipants extends TestElement {
    List<Declared> declared();
}
