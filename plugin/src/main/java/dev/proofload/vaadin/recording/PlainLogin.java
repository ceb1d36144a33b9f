package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Recognises a login made of ordinary fields: a name, a password, and then a click or a key. */
final class PlainLogin {
    private PlainLogin() {}

    /**
     * Call when a password field has been typed into. If it is the screen's only one, with one field before it and nothing
     * typed earlier, the two hold the account.
     */
    static void findAccount(Ui ui, JsonNode calls, Wording wording) {
        List<Node> fields =
                ui.tree().root().descendants(node -> Kind.of(node) == Kind.FIELD && Visibility.isShown(node));
        if (wording.hasAccount() || fields.size() != 2 || Ui.isSecret(fields.get(0)) || !Ui.isSecret(fields.get(1))) {
            return;
        }
        Map<Integer, String> values = new HashMap<>();
        fields.forEach(field -> values.put(field.id(), Words.value(field)));
        for (JsonNode call : calls) {
            if (call.path("property").asText().equals("value")) {
                values.put(call.path("node").asInt(), call.path("value").asText(""));
            }
        }
        boolean submits = calls.findValuesAsText("event").stream().anyMatch(event -> event.matches("click|key.*"));
        String password = values.getOrDefault(fields.get(1).id(), "");
        if (submits && !password.isEmpty()) {
            wording.account(values.getOrDefault(fields.get(0).id(), ""), password);
        }
    }

    /** Replaces the typing of both fields and the step that submits them with one log-in. */
    static void fold(Drafts drafts) {
        drafts.last(last -> last.is(Action.CLICK, Action.PRESS)).ifPresent(submit -> {
            List<Draft> all = drafts.all();
            for (int i = all.indexOf(submit) - 1;
                    i >= 0 && all.get(i).is(Action.TYPE, Action.CHECK, Action.UNCHECK);
                    i--) {
                if (all.get(i).is(Action.TYPE)) {
                    submit.pauseMillis += all.remove(i).pauseMillis;
                }
            }
            submit.target = submit.is(Action.CLICK) ? submit.target : "";
            submit.value = "";
            submit.action = Action.LOG_IN;
        });
    }
}
