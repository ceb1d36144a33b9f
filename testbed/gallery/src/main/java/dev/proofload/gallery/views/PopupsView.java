package dev.proofload.gallery.views;

import com.vaadin.flow.component.Key;
import com.vaadin.flow.component.Shortcuts;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.contextmenu.ContextMenu;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.html.Div;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.popover.Popover;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;

/** Popovers, and keys that several parts of a page or a dialog listen to. */
@Route(value = "popups", layout = Frame.class)
@PermitAll
public final class PopupsView extends VerticalLayout {
    PopupsView() {
        Button account = new Button("Account");
        Popover menu = new Popover(new Span("Three new letters"));
        menu.add(new Button("Mark as read", click -> {
            Journal.note("letters", "read");
            menu.close();
        }));
        menu.setTarget(account);
        menu.addOpenedChangeListener(change -> Journal.note("account", change.isOpened()));
        Span help = new Span("Help");
        help.setId("help");
        Popover tip = new Popover(new Button("Open the manual", click -> Journal.note("manual", "opened")));
        tip.setFor("help");
        tip.setOpenOnClick(false);
        tip.setOpenOnHover(true);
        Div canvas = new Div("Canvas");
        canvas.getElement().addEventListener("contextmenu", event -> Journal.note("canvas", "right-clicked"));
        new ContextMenu(canvas).addItem("Paste", click -> Journal.note("canvas", "pasted"));
        add(
                new HorizontalLayout(account, help, canvas),
                menu,
                tip,
                new Button("Ask", click -> ask()),
                new Button("Addresses", click -> addresses()));
    }

    /** Enter accepts, unless one of the buttons has the focus. */
    private static void ask() {
        Span question = new Span("Send it now?");
        // In Vaadin 25.3 a shortcut is deaf while the dialog itself has the focus.
        question.getElement().setAttribute("tabindex", "0");
        Dialog dialog = new Dialog(question);
        dialog.setHeaderTitle("Question");
        Button ok = new Button("OK", click -> {
            Journal.note("asked", "accepted");
            dialog.close();
        });
        ok.addClickShortcut(Key.ENTER);
        HorizontalLayout buttons = new HorizontalLayout(ok, new Button("Cancel", click -> dialog.close()));
        Shortcuts.addShortcutListener(buttons, () -> Journal.note("asked", "on a button"), Key.ENTER)
                .listenOn(buttons)
                .allowBrowserDefault();
        dialog.add(buttons);
        dialog.open();
    }

    private static void addresses() {
        Dialog dialog = new Dialog(form("Home"), form("Work"));
        dialog.setHeaderTitle("Addresses");
        dialog.add(new Button("Done", click -> dialog.close()));
        dialog.open();
    }

    private static HorizontalLayout form(String place) {
        TextField street = new TextField(place);
        HorizontalLayout form = new HorizontalLayout(street);
        Shortcuts.addShortcutListener(form, () -> Journal.note(place, street.getValue()), Key.ENTER)
                .listenOn(form)
                .resetFocusOnActiveElement();
        return form;
    }
}
