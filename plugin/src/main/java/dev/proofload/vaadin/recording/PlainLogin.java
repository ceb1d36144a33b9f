package dev.proofload.vaadin.recording;

import com.fasterxml.jackson.databind.JsonNode;
import dev.proofload.vaadin.Action;
import dev.proofload.vaadin.LoginWords;
import dev.proofload.vaadin.protocol.Node;
import dev.proofload.vaadin.protocol.Ui;
import dev.proofload.vaadin.recording.gestures.KeyPress;
import dev.proofload.vaadin.recording.steps.Draft;
import dev.proofload.vaadin.recording.steps.Drafts;
import dev.proofload.vaadin.recording.steps.Wording;
import dev.proofload.vaadin.screen.Kind;
import dev.proofload.vaadin.screen.Visibility;
import dev.proofload.vaadin.screen.Words;
import java.util.List;

/** Recognises a login made of ordinary fields: a name, a password, and then a click or a key. */
final class PlainLogin {
    private PlainLogin() {}

    /**
     * The name and password fields, if this message submits a login; otherwise nothing. A form that adds a user has the
     * same fields, so it must be the first thing done or call itself a login.
     */
    static List<Node> find(Ui ui, JsonNode calls, Wording wording, Drafts drafts) {
        Node root = ui.tree().root();
        if (wording.hasAccount() || !submits(calls)) {
            return List.of();
        }
        List<Node> fields = root.descendants(node -> Kind.of(node) == Kind.FIELD && Visibility.isShown(node));
        List<Node> secret = fields.stream().filter(Ui::isSecret).toList();
        int at = secret.size() == 1 ? fields.indexOf(secret.get(0)) : 0;
        boolean isFirst = drafts.all().stream()
                .allMatch(draft -> draft.is(Action.OPEN, Action.TYPE, Action.CHECK, Action.CHOOSE));
        if (at == 0
                || !(isFirst
                        || LoginWords.IN
                                .matcher(ui.location().route() + " " + Words.text(root))
                                .find())) {
            return List.of();
        }
        String password = valueOf(fields.get(at), calls);
        if (password.isEmpty()) {
            return List.of();
        }
        wording.account(valueOf(fields.get(at - 1), calls), password);
        return fields.subList(at - 1, at + 1);
    }

    /** Replaces the typing of both fields and the step that submits them with one log-in. */
    static void fold(List<Node> fields, Drafts drafts) {
        drafts.last(last -> last.is(Action.CLICK, Action.PRESS)).ifPresent(submit -> {
            List<Draft> typing = drafts.all().stream()
                    .filter(draft -> draft.is(Action.TYPE) && fields.contains(draft.node))
                    .toList();
            drafts.all().removeAll(typing);
            submit.pauseMillis +=
                    typing.stream().mapToLong(draft -> draft.pauseMillis).sum();
            submit.target = submit.is(Action.CLICK) ? submit.target : "";
            submit.value = "";
            submit.action = Action.LOG_IN;
        });
    }

    private static boolean submits(JsonNode calls) {
        return calls.findValuesAsText("event").contains("click")
                || calls.findValues("data").stream().map(KeyPress::of).anyMatch("Enter"::equals);
    }

    private static String valueOf(Node field, JsonNode calls) {
        String value = Words.value(field);
        for (JsonNode call : calls) {
            if (call.path("node").asInt() == field.id()
                    && call.path("property").asText().equals("value")) {
                value = call.path("value").asText("");
            }
        }
        return value;
    }
}
