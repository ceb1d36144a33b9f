package dev.proofload.vaadin.recording;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step while it is being worked out: later messages may turn a click into a logout, or add its check. */
final class Draft {
    Action action;
    String target;
    String value;
    /** The words that a person would use for the target. */
    String subject;

    long pauseMillis;

    @Nullable
    Node node;

    @Nullable
    Step check;
    /** An effect that came later, by push or poll. */
    @Nullable
    Step awaited;

    Journey.@Nullable HttpCall call;

    Draft(Action action, String target, String value, String subject) {
        this.action = action;
        this.target = target;
        this.value = value;
        this.subject = subject;
    }

    static Draft of(Journey.HttpCall call) {
        Draft draft = new Draft(Action.OPEN, "", "", call.name());
        draft.call = call;
        return draft;
    }

    boolean is(Action... actions) {
        return call == null && List.of(actions).contains(action);
    }
}
