package dev.proofload.gallery.views;

import com.vaadin.flow.component.button.Button;
import com.vaadin.flow.component.grid.Grid;
import com.vaadin.flow.component.icon.VaadinIcon;
import com.vaadin.flow.component.orderedlayout.HorizontalLayout;
import com.vaadin.flow.component.orderedlayout.VerticalLayout;
import com.vaadin.flow.component.textfield.TextField;
import com.vaadin.flow.router.Route;
import dev.proofload.gallery.Frame;
import dev.proofload.gallery.Journal;
import jakarta.annotation.security.PermitAll;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows that no word tells apart, in a grid and as plain layouts. An account with {@code longer} in its name starts with one more
 * of each, and for one with {@code undeleted} the grid's rows stay.
 */
@Route(value = "lines", layout = Frame.class)
@PermitAll
public final class LinesView extends VerticalLayout {
    private record Line(int number, String owner) {}

    private final List<Line> lines = new ArrayList<>();
    private final Grid<Line> grid = new Grid<>();
    private final VerticalLayout guests = new VerticalLayout();

    LinesView() {
        grid.addColumn(Line::number).setHeader("Number");
        grid.addColumn(line -> "Blank").setHeader("Text");
        grid.addComponentColumn(line -> new Button(VaadinIcon.MINUS_CIRCLE_O.create(), click -> remove(line)));
        for (int i = Journal.user().contains("longer") ? 4 : 3; i > 0; i--) {
            append("another");
            invite("another");
        }
        add(
                new HorizontalLayout(
                        new Button("Append", click -> append("own")), new Button("Invite", click -> invite("own"))),
                grid,
                guests);
    }

    private void append(String owner) {
        lines.add(new Line(lines.isEmpty() ? 1 : lines.get(lines.size() - 1).number() + 1, owner));
        grid.setItems(List.copyOf(lines));
    }

    private void remove(Line line) {
        if (!Journal.user().contains("undeleted")) {
            lines.remove(line);
            Journal.note("removed", line.owner());
        }
        grid.setItems(List.copyOf(lines));
    }

    private void invite(String owner) {
        HorizontalLayout guest = new HorizontalLayout(Journal.watch("guest of " + owner, new TextField("Guest")));
        guest.add(new Button("Remove", click -> {
            guests.remove(guest);
            Journal.note("uninvited", owner);
        }));
        guests.add(guest);
    }
}
