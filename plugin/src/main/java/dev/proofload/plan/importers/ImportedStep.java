package dev.proofload.plan.importers;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashSet;
import java.util.Set;

/** One request of an imported journey, to which checks and kept values are still added. */
public final class ImportedStep {
    private final String place;
    private final Set<String> notes = new LinkedHashSet<>();
    private final ObjectNode keys = JsonNodeFactory.instance.objectNode();
    private String name = "";
    private long pauseBefore;

    /** The place is where the input has it, such as "entry 7". */
    public ImportedStep(String place) {
        this.place = place;
    }

    public String place() {
        return place;
    }

    public String name() {
        return name;
    }

    void setName(String distinct) {
        name = distinct;
    }

    /** As the plan has them, without the name. */
    public ObjectNode keys() {
        return keys;
    }

    /** Something unsure, which is listed and stands above the step as a comment. */
    public void note(String sentence) {
        notes.add(sentence);
    }

    Set<String> notes() {
        return notes;
    }

    public void pauseBefore(long millis) {
        pauseBefore = millis;
    }

    long pauseBefore() {
        return pauseBefore;
    }
}
