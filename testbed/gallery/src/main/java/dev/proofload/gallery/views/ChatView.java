package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.messages.MessageInput;
import com.vaadin.flow.component.messages.MessageList;
import com.vaadin.flow.component.messages.MessageListItem;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;

/** A message input, and a list whose messages come only in scripts. An account with {@code mute} in its name gets no answer. */
@Route(value = "chat", layout = Frame.class)
@PermitAll
public final class ChatView extends VerticalLayout {
    ChatView() {
        MessageListItem greeting = message("Help desk", "How can we help");
        MessageList list = new MessageList(greeting);
        MessageInput input = new MessageInput(submit -> {
            Journal.note("said", submit.getValue());
            list.addItem(message("Visitor", submit.getValue()));
            if (!Journal.user().contains("mute")) {
                list.addItem(message("Help desk", "We are looking into it"));
            }
        });
        add(
                list,
                input,
                new Button("Go on", click -> greeting.appendText(" today?")),
                new Button("Reword", click -> greeting.setText("Good morning")),
                new Button("Start over", click -> list.setItems(message("Help desk", "Anything else?"))));
    }

    private static MessageListItem message(String author, String text) {
        MessageListItem item = new MessageListItem(text);
        item.setUserName(author);
        return item;
    }
}
