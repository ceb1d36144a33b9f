package dev.proofload.vaadin.recording.steps;

import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.Step;
import dev.proofload.vaadin.protocol.Node;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step while it is being worked out: later messages may turn a click into a logout, or add its check. */
public final class Draft {
    public Action action;
    public String target;
    public String value;
    /** The words that a person would use for the target. */
    public String subject;

    public long pauseMillis;

    public @Nullable Node node;

    public List<Step> checks = List.of();
    /** Effects that came later, by push or poll. */
    public List<Step> awaited = List.of();

    /** Whether the target has no caption or label, so that the subject describes it. */
    public boolean wordless;

    /** The row, dialog or view in which it happened. */
    public String place = "";

    /** What an upload sent, if the recording has it. */
    public @Nullable ByteBuffer file;

    public Journey.@Nullable HttpCall call;

    public Draft(Action action, String target, String value, String subject) {
        this.action = action;
        this.target = target;
        this.value = value;
        this.subject = subject;
    }

    public static Draft of(Journey.HttpCall call) {
        Draft draft = new Draft(Action.OPEN, "", "", call.name());
        draft.call = call;
        return draft;
    }

    /** Whether it is among the steps that lead up to an action. */
    public boolean fillsIn() {
        return is(
                Action.TYPE,
                Action.CHOOSE,
                Action.CHOOSE_CONTAINING,
                Action.CHOOSE_NTH,
                Action.UNCHOOSE,
                Action.CHECK,
                Action.UNCHECK,
                Action.SET_PROPERTY,
                Action.SCROLL_TO);
    }

    /** Whether rows that come or go with it may just be shown or hidden. */
    public boolean mayOnlyFilter() {
        return fillsIn() || is(Action.SORT, Action.EXPAND, Action.COLLAPSE);
    }

    public boolean is(Action... actions) {
        return call == null && List.of(actions).contains(action);
    }
}
