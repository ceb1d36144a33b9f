package dev.proofload.gallery.views;

import com.vaadin.flow.component.Key;
import com.vaadin.flow.component.KeyModifier;
import com.vaadin.flow.component.Shortcuts;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.confirmdialog.ConfirmDialog;
import com.vaadin.flow.component.contextmenu.ContextMenu;
import com.vaadin.flow.component.contextmenu.SubMenu;
import com.vaadin.flow.component.dialog.Dialog;
import com.vaadin.flow.component.html.Span;
import com.vaadin.flow.component.icon.VaadinIcon;
import com.vaadin.flow.component.menubar.MenuBar;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.PageTitle;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;

/** Dialogs, notifications, menus and shortcuts. */
@Route(value = "overlays", layout = Frame.class)
@PageTitle("Overlays")
@PermitAll
public final class OverlaysView extends VerticalLayout {
    OverlaysView() {
        MenuBar bar = new MenuBar();
        bar.addItem("Print", click -> Journal.note("menu", "print"));
        SubMenu export = bar.addItem("Export").getSubMenu();
        export.addItem("As text", click -> Journal.note("menu", "text"));
        export.addItem("As picture").getSubMenu().addItem("Large", click -> Journal.note("menu", "large picture"));
        Span note = new Span("Sticky note");
        ContextMenu menu = new ContextMenu(note);
        menu.addItem("Copy", click -> Journal.note("context", "copy"));
        menu.addItem("Move").getSubMenu().addItem("To the top", click -> Journal.note("context", "top"));
        Button trash = new Button(VaadinIcon.TRASH.create(), click -> Journal.note("clicked", "trash"));
        TextField search = new TextField("Search");
        search.addKeyDownListener(Key.ENTER, key -> Journal.note("search", search.getValue()));
        Shortcuts.addShortcutListener(this, () -> Journal.note("shortcut", "F2"), Key.F2);
        Shortcuts.addShortcutListener(this, () -> Journal.note("shortcut", "Alt+K"), Key.KEY_K, KeyModifier.ALT);
        add(
                bar,
                note,
                trash,
                search,
                new Button("Rename", click -> rename()),
                new Button("Delete", click -> confirm()),
                new Button("Notify", click -> Notification.show("All is well", 500, Notification.Position.BOTTOM_END)));
    }

    private static void rename() {
        Dialog dialog = new Dialog();
        dialog.setHeaderTitle("Rename");
        TextField title = new TextField("Title");
        Button ok = new Button("OK", click -> {
            Journal.note("renamed", title.getValue());
            dialog.close();
        });
        ok.addClickShortcut(Key.ENTER).resetFocusOnActiveElement();
        dialog.add(title);
        dialog.getFooter().add(ok);
        dialog.open();
    }

    private static void confirm() {
        new ConfirmDialog(
                        "Delete it?",
                        "It cannot be brought back.",
                        "Delete",
                        yes -> Journal.note("answer", "delete"),
                        "Keep",
                        no -> Journal.note("answer", "keep"))
                .open();
    }
}
