package dev.proofload.gallery.views;

import com.vaadin.flow.component.UI;
import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.confirmdialog.ConfirmDialog;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.html.Anchor;
import com.vaadin.flow.component.icon.SvgIcon;
import com.vaadin.flow.component.menubar.MenuBar;
import com.vaadin.flow.component.notification.Notification;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.PasswordField;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.BeforeEvent;
import com.vaadin.flow.router.HasUrlParameter;
import com.vaadin.flow.router.OptionalParameter;
import com.vaadin.flow.router.Route;
import com.vaadin.flow.spring.security.AuthenticationContext;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Records that all users share, as business apps show them: a name that must be unique, generated numbers, icons from files in
 * place of buttons, a selection that navigates, and a menu under the user's name.
 */
@Route(value = "members", layout = Frame.class)
@PermitAll
public final class MembersView extends VerticalLayout implements HasUrlParameter<String> {
    private static final Map<String, Member> MEMBERS = new ConcurrentSkipListMap<>();
    private static final AtomicInteger NUMBERS = new AtomicInteger(1000);

    private record Member(int number, String name, String city) {}

    private final Grid<Member> grid = new Grid<>();
    private final TextField name = new TextField("Name");
    private final TextField city = new TextField("City");
    private final PasswordField code = new PasswordField("Door code");
    private final VerticalLayout form = new VerticalLayout(name, city, code, new Button("Save", click -> save()));

    MembersView(AuthenticationContext authentication) {
        grid.addColumn(Member::number).setHeader("Number");
        grid.addColumn(Member::name).setHeader("Name");
        grid.addColumn(Member::city).setHeader("City");
        grid.addComponentColumn(member -> icon("bin", () -> askToDelete(member)))
                .setHeader(icon("plus", () -> edit(null)));
        grid.asSingleSelect().addValueChangeListener(change -> {
            if (change.isFromClient()) {
                UI.getCurrent()
                        .navigate("members/"
                                + (change.getValue() == null
                                        ? ""
                                        : change.getValue().name()));
            }
        });
        grid.setItems(List.copyOf(MEMBERS.values()));
        MenuBar account = new MenuBar();
        account.addItem(Journal.user()).getSubMenu().addItem("Sign out", click -> authentication.logout());
        Anchor plain = new Anchor("api/me?format=text", "My card");
        plain.setRouterIgnore(true);
        plain.setTarget("_blank");
        add(
                account,
                plain,
                new Button("Who am I", click -> UI.getCurrent().getPage().executeJs("fetch('api/me')")),
                grid,
                form);
    }

    @Override
    public void setParameter(BeforeEvent event, @OptionalParameter String member) {
        edit(member == null ? null : MEMBERS.get(member));
        form.setVisible(member != null);
    }

    private static SvgIcon icon(String file, Runnable action) {
        SvgIcon icon = new SvgIcon("icons/" + file + ".svg");
        icon.addClickListener(click -> action.run());
        return icon;
    }

    private void edit(@Nullable Member member) {
        form.setVisible(true);
        name.setValue(member == null ? "" : member.name());
        name.setReadOnly(member != null);
        city.setValue(member == null ? "" : member.city());
        code.clear();
    }

    private void save() {
        Member member = new Member(NUMBERS.incrementAndGet(), name.getValue(), city.getValue());
        if (name.isReadOnly()
                ? MEMBERS.replace(member.name(), member) == null
                : MEMBERS.putIfAbsent(member.name(), member) != null) {
            Notification.show("That name is taken, or gone");
            return;
        }
        Journal.note(
                name.isReadOnly() ? "changed" : "added",
                member.name() + " " + member.city() + (code.isEmpty() ? "" : " with a code"));
        Notification.show(
                "Member " + member.number() + " saved on " + LocalDate.now(ZoneOffset.UTC) + " by " + Journal.user());
        showAll();
    }

    private void askToDelete(Member member) {
        new ConfirmDialog(
                        "Delete member " + member.number() + "?",
                        member.name(),
                        "Delete",
                        yes -> {
                            Journal.note("deleted", MEMBERS.remove(member.name()) == null ? "nothing" : member.name());
                            showAll();
                        },
                        "Cancel",
                        no -> {})
                .open();
    }

    private void showAll() {
        grid.setItems(List.copyOf(MEMBERS.values()));
        form.setVisible(false);
        UI.getCurrent().navigate("members");
    }
}
