package dev.proofload.atomicity.jmeter;

import dev.proofload.stores.read.DeclaredParticipant;
import java.util.List;
import org.apache.jmeter.testelement.TestElement;

/** A config element that adds participants to the writes in its scope. */
interface DeclaresParticipants extends TestElement {
    List<DeclaredParticipant> declared();
}
