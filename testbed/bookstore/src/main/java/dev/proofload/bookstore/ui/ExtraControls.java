package dev.proofload.bookstore.ui;

import com.vaadin.flow.component.HasComponents;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.textfield.TextField;
import dev.proofload.bookstore.Settings;

/** Stands for the app's next release: a button and a field ahead of the ones that a plan uses. */
final class ExtraControls {
    private ExtraControls() {}

    static void addTo(HasComponents parent, Settings settings) {
        if (settings.extraControls()) {
            TextField feedback = new TextField();
            feedback.setPlaceholder("Your feedback");
            parent.add(new HorizontalLayout(feedback, new Button("Send", click -> Notification.show("Thank you"))));
        }
    }
}
